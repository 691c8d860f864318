#include "kernels/stencil.hpp"

#include "cuda/launch.hpp"

namespace launchlab::cuda {
namespace {

using kernels::Stencil;

// begin: naive
template <class T>
__global__ void point_per_thread(Stencil<T> s) {
  const Index x = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index first_y = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index first_z = Index{blockIdx.z} * blockDim.z + threadIdx.z;
  const Index plane = s.nx * s.ny;
  if (x >= s.nx) return;
  // Each loop runs once, unless the grid stopped at its limit of 65,535 blocks.
  for (Index z = first_z; z < s.nz; z += Index{gridDim.z} * blockDim.z) {
    for (Index y = first_y; y < s.ny; y += Index{gridDim.y} * blockDim.y) {
      const Index i = z * plane + y * s.nx + x;
      const T* at = s.in + i;
      const bool face =
          x == 0 || y == 0 || z == 0 || x == s.nx - 1 || y == s.ny - 1 || z == s.nz - 1;
      s.out[i] = face ? *at
                      : s.own * *at + s.other * (at[-1] + at[1] + at[-s.nx] + at[s.nx] +
                                                 at[-plane] + at[plane]);
    }
  }
}

template <class T>
void naive(Stencil<T> s, Knobs knobs) {
  const dim3 block = block_of(knobs.tile_x, knobs.tile_y, knobs.tile_z);
  point_per_thread<<<grid_for(block, s.nx, s.ny, s.nz), block>>>(s);
}
// end: naive

// begin: tuned
// A thread climbs a column, and keeps the points below, at and above it in registers. Its
// neighbours in the plane have just been loaded by the threads beside it, so they are in cache.
template <class T>
__global__ void column_per_thread(Stencil<T> s, const T* __restrict__ in, T* __restrict__ out,
                                  unsigned tiles_x, unsigned tiles_y, int depth) {
  const Index x = Index{blockIdx.x % tiles_x} * blockDim.x + threadIdx.x;
  const Index y = Index{blockIdx.x / tiles_x % tiles_y} * blockDim.y + threadIdx.y;
  const Index first_z = Index{blockIdx.x / tiles_x / tiles_y} * depth;
  if (x >= s.nx || y >= s.ny || first_z >= s.nz) return;
  const bool side = x == 0 || y == 0 || x == s.nx - 1 || y == s.ny - 1;
  const Index plane = s.nx * s.ny;
  const Index end_z = min(s.nz, first_z + depth);

  Index i = first_z * plane + y * s.nx + x;
  T below = first_z > 0 ? in[i - plane] : 0;
  T centre = in[i];
  for (Index z = first_z; z < end_z; ++z, i += plane) {
    const T above = z + 1 < s.nz ? in[i + plane] : 0;
    out[i] = side || z == 0 || z == s.nz - 1
                 ? centre
                 : s.own * centre + s.other * (in[i - 1] + in[i + 1] + in[i - s.nx] + in[i + s.nx] +
                                               below + above);
    below = centre;
    centre = above;
  }
}

template <class T>
void tuned(Stencil<T> s, Knobs knobs) {
  const dim3 block = block_of(knobs.tile_x, knobs.tile_y);
  const unsigned tiles_x = blocks_for(s.nx, block.x);
  const unsigned tiles_y = blocks_for(s.ny, block.y);
  const Index tiles = Index{tiles_x} * tiles_y * blocks_for(s.nz, knobs.tile_z);
  column_per_thread<<<blocks_for(tiles, 1), block>>>(s, s.in, s.out, tiles_x, tiles_y,
                                                     static_cast<int>(knobs.tile_z));
}
// end: tuned

template <class T>
Ladder<Stencil<T>> ladder() {
  return {
      {.name = "naive",
       .lesson = "A 3-D launch, a point a thread",
       .run = naive<T>,
       .knobs = {.tile_x = 32, .tile_y = 4, .tile_z = 2}},
      {.name = "tuned",
       .lesson = "A thread climbs a column, reusing points from registers",
       .run = tuned<T>,
       .knobs = {.tile_x = 32, .tile_y = 8, .tile_z = 8}},
  };
}

const measure::LadderRegistration registration("cuda", ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::cuda
