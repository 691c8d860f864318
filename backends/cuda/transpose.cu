#include "kernels/transpose.hpp"

#include <type_traits>

#include "common/transpose_tile.hpp"
#include "cuda/launch.hpp"

namespace launchlab::cuda {
namespace {

using kernels::Transpose;

// begin: naive
// A warp reads along a row, and so writes down a column: a sector for every element.
template <class T>
__global__ void element_per_thread(Index rows, Index columns, const T* in, T* out) {
  const Index column = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index first_row = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  if (column >= columns) return;
  for (Index row = first_row; row < rows; row += Index{gridDim.y} * blockDim.y) {
    out[column * rows + row] = in[row * columns + column];
  }
}

template <class T>
void naive(Transpose<T> t, Parameters chosen) {
  const dim3 block = block_of(chosen.tile_x, chosen.tile_y);
  element_per_thread<<<grid_for(block, t.columns, t.rows), block>>>(t.rows, t.columns, t.in, t.out);
}
// end: naive

// begin: shared
// A block turns a tile round in shared memory, so that it both reads and writes along rows.
constexpr int edge = 32;

template <class T>
__global__ void through_tile(Transpose<T> t, unsigned tiles_down) {
  __shared__ T tile[edge][edge];
  const Index top = Index{blockIdx.x % tiles_down} * edge;
  const Index left = Index{blockIdx.x / tiles_down} * edge;
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  if (top + y < t.rows && left + x < t.columns) tile[y][x] = t.in[(top + y) * t.columns + left + x];
  __syncthreads();
  if (top + x < t.rows && left + y < t.columns) t.out[(left + y) * t.rows + top + x] = tile[x][y];
}

template <class T>
void shared(Transpose<T> t) {
  const unsigned down = blocks_for(t.rows, edge);
  const unsigned blocks = blocks_for(Index{down} * blocks_for(t.columns, edge), 1);
  through_tile<<<blocks, dim3(edge, edge)>>>(t, down);
}
// end: shared

// Left to itself, the compiler gives a FittedTile too many registers to fill a multiprocessor.
template <class Tile>
constexpr int least_blocks = 0;
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
template <class T>
constexpr int least_blocks<common::FittedTile<T>> = 2048 / common::FittedTile<T>::threads;
#endif

// begin: tuned
// The same three steps, with a padded tile of a shape that suits the matrix, and several cells for
// each thread: see common/transpose_tile.hpp.
template <class Tile, class T>
__global__ void __launch_bounds__(Tile::threads, least_blocks<Tile>)
    through_fitted_tile(Transpose<T> t, unsigned tiles_down) {
  __shared__ typename Tile::Cells cells;
  const Tile tile(t, blockIdx.x, tiles_down);
  tile.load(t, threadIdx.x, cells);
  __syncthreads();
  tile.store(t, threadIdx.x, cells);
}

template <class Tile, class T>
void tiles(Transpose<T> t, std::type_identity<Tile> /*which*/) {
  through_fitted_tile<Tile>
      <<<blocks_for(Tile::count(t), 1), Tile::threads>>>(t, blocks_for(Tile::count_down(t), 1));
}

template <class T>
void tuned(Transpose<T> t, Parameters chosen) {
  common::with_tile(t, chosen.tile_x, [&](auto which) { tiles(t, which); });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "naive",
       .lesson = "An element a thread: reads coalesce, and writes scatter",
       .run = naive<T>,
       .parameters = {{"tile_x", 16}, {"tile_y", 16}}},
      {.name = "shared", .lesson = "A tile in shared memory lets both coalesce", .run = shared<T>},
      {.name = "tuned",
       .lesson = "A padded tile that fits the matrix, and eight loads in flight a thread",
       .run = tuned<T>,
       .parameters = {{"tile_x", 64}}},
  };
}

const VariantRegistration floats("cuda", variants<float>());
const VariantRegistration doubles("cuda", variants<double>());

}  // namespace
}  // namespace launchlab::cuda
