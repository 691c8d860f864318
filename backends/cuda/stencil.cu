#include "kernels/stencil.hpp"

#include <type_traits>

#include "common/stencil_columns.hpp"
#include "cuda/launch.hpp"

namespace launchlab::cuda {
namespace {

using kernels::Stencil;

// begin: naive
template <class T>
__global__ void point_per_thread(Stencil<T> s, Index first_y, Index first_z) {
  const Index x = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index y = first_y + (blockIdx.y * blockDim.y + threadIdx.y);
  const Index z = first_z + (blockIdx.z * blockDim.z + threadIdx.z);
  if (x >= s.nx || y >= s.ny || z >= s.nz) return;
  const Index plane = s.nx * s.ny;
  const Index i = z * plane + y * s.nx + x;
  const T* at = s.in + i;
  T next = *at;
  if (x > 0 && y > 0 && z > 0 && x < s.nx - 1 && y < s.ny - 1 && z < s.nz - 1) {
    next =
        s.own * next + s.other * (at[-1] + at[1] + at[-s.nx] + at[s.nx] + at[-plane] + at[plane]);
  }
  s.out[i] = next;
}

// This is one launch, unless the grid stops at its limit of 65,535 blocks in y or z.
template <class T>
void naive(Stencil<T> s, Parameters chosen) {
  const dim3 block = block_of(chosen.tile_x, chosen.tile_y, chosen.tile_z);
  const dim3 grid = grid_for(block, s.nx, s.ny, s.nz);
  for (Index z = 0; z < s.nz; z += Index{grid.z} * block.z) {
    for (Index y = 0; y < s.ny; y += Index{grid.y} * block.y) {
      point_per_thread<<<grid, block>>>(s, y, z);
    }
  }
}
// end: naive

// begin: tuned
// Room for three blocks of 512 holds a thread to 40 registers. Turing has room for two.
#if __CUDA_ARCH__ == 750
#define BOUNDS(threads) __launch_bounds__(threads, 1024 / (threads))
#else
#define BOUNDS(threads) __launch_bounds__(threads, (threads) == 512 ? 3 : 1024 / (threads))
#endif

// A block takes a tile, and each thread climbs a column: see common/stencil_columns.hpp.
template <class Columns, class T>
__global__ void BOUNDS(Columns::most_threads) column_per_thread(Stencil<T> s, Columns tiles) {
  tiles.run(s, blockIdx.x, threadIdx.x, threadIdx.y);
}

template <class Columns, class T>
void columns(Stencil<T> s, Parameters chosen, std::type_identity<Columns> /*which*/) {
  block_of(chosen.tile_x, chosen.tile_y);
  const Columns tiles(s, chosen);
  if (tiles.count == 0) return;
  column_per_thread<<<blocks_for(tiles.count, 1), dim3(tiles.across, tiles.down)>>>(s, tiles);
}

template <class T>
void tuned(Stencil<T> s, Parameters chosen) {
  common::with_columns(s, chosen, [&](auto which) { columns(s, chosen, which); });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "naive",
       .lesson = "A 3-D launch, a point a thread",
       .run = naive<T>,
       .parameters = {{"tile_x", 32}, {"tile_y", 8}, {"tile_z", 1}}},
      {.name = "tuned",
       .lesson = "A thread climbs a column, keeping its last points in registers",
       .run = tuned<T>,
       .parameters = {{"tile_x", 32}, {"tile_y", 8}, {"tile_z", 6}}},
  };
}

const VariantRegistration floats("cuda", variants<float>());
const VariantRegistration doubles("cuda", variants<double>());

}  // namespace
}  // namespace launchlab::cuda
