#include "kernels/gemm.hpp"

#include <algorithm>
#include <type_traits>

#include "cuda/device.hpp"
#include "cuda/gemm_tensor_launch.hpp"
#include "cuda/launch.hpp"
#include "kernels/gemm_gpu.hpp"

namespace launchlab::cuda {
namespace {

using kernels::Gemm;
using kernels::GemmGrid;

// begin: naive
// Two loads for each multiplication.
template <class T>
__global__ void element_per_thread(Gemm<T> g) {
  const Index j = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index first_row = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  if (j >= g.n) return;
  for (Index i = first_row; i < g.m; i += Index{gridDim.y} * blockDim.y) {
    T sum = 0;
    for (Index p = 0; p < g.k; ++p) sum += g.a[i * g.k + p] * g.b[p * g.n + j];
    g.c[i * g.n + j] = sum;
  }
}

template <class T>
void naive(Gemm<T> g, Parameters chosen) {
  const dim3 block = block_of(chosen.tile_x, chosen.tile_y);
  element_per_thread<<<grid_for(block, g.n, g.m), block>>>(g);
}
// end: naive

// begin: shared
// A block loads each element once for 32 threads. They still read shared memory twice for each
// multiplication.
constexpr int edge = 32;

template <class T>
__global__ void through_tiles(Gemm<T> g, unsigned tiles_across) {
  __shared__ T a[edge][edge];
  __shared__ T b[edge][edge];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const Index i = Index{blockIdx.x / tiles_across} * edge + y;
  const Index j = Index{blockIdx.x % tiles_across} * edge + x;
  T sum = 0;
  for (Index first = 0; first < g.k; first += edge) {
    a[y][x] = i < g.m && first + x < g.k ? g.a[i * g.k + first + x] : 0;
    b[y][x] = j < g.n && first + y < g.k ? g.b[(first + y) * g.n + j] : 0;
    __syncthreads();
    for (int p = 0; p < edge; ++p) sum += a[y][p] * b[p][x];
    __syncthreads();
  }
  if (i < g.m && j < g.n) g.c[i * g.n + j] = sum;
}

template <class T>
void shared(Gemm<T> g) {
  const unsigned across = blocks_for(g.n, edge);
  const unsigned blocks = blocks_for(Index{across} * blocks_for(g.m, edge), 1);
  through_tiles<<<blocks, dim3(edge, edge)>>>(g, across);
}
// end: shared

// The blocks that a multiprocessor should hold. Turing's has room for only 1,024 threads.
template <class Thread>
#if __CUDA_ARCH__ == 750
constexpr int resident = std::min(Thread::resident, 1024 / Thread::threads);
#else
constexpr int resident = Thread::resident;
#endif

// begin: registers, tuned
// Each thread keeps many sums in registers. kernels/gemm_tile_thread.hpp has the loops.
template <class Thread, class T>
__global__ void __launch_bounds__(Thread::threads, resident<Thread>) in_registers(GemmGrid<T> g) {
  __shared__ typename Thread::Shared shared;
  Thread(g, blockIdx.x, threadIdx.x).multiply(shared, [] { __syncthreads(); });
}

template <class T>
struct Blocks {
  template <class Thread>
  static void launch(const GemmGrid<T>& grid) {
    in_registers<Thread><<<blocks_for(grid.blocks(), 1), Thread::threads>>>(grid);
  }
  static auto array(Index count) { return device_array<T>(count); }
};
// end: registers, tuned

// begin: registers
template <class T>
void registers(Gemm<T> g) {
  if (g.m == 0 || g.n == 0) return;
  constexpr kernels::Tiling tile = kernels::tilings<T>()[0];
  auto grid = grid_of(g, tile.rows, tile.columns, tile.depth);
  grid.parts = 1;
  grid.terms = g.k;
  Blocks<T>::template launch<typename kernels::ThreadOfTiling<T, 0, sizeof(T)>::type>(grid);
}
// end: registers

// begin: tensor-cores, tuned
// One instruction multiplies two small matrices that a whole warp holds. gemm_tensor_kernel.hpp has
// the kernel. It is only for doubles: tensor cores round floats to 10 bits of fraction first.
Call on_tensor_cores(Gemm<double> g, Parameters chosen) {
  return tensor::prepare_product(g, chosen, nullptr);
}
// end: tensor-cores, tuned

// begin: tuned
// kernels/gemm_gpu.hpp chooses the tile, and splits long sums if there are few.
template <class T>
Call tuned(Gemm<T> g) {
  if constexpr (std::is_same_v<T, double>) {
    if (tensor::suits(g)) return on_tensor_cores(g, {});
  }
  return kernels::prepare_product<Blocks<T>>(g, device().units());
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  std::vector<Variant> all{
      {.name = "naive",
       .lesson = "An element a thread: two loads for each multiplication",
       .run = naive<T>,
       .parameters = {{"tile_x", 32}, {"tile_y", 8}}},
      {.name = "shared",
       .lesson = "Tiles in shared memory: each load serves 32 threads",
       .run = shared<T>},
      {.name = "registers",
       .lesson = "A tile of sums in each thread's registers: each load serves a row of them",
       .run = registers<T>}};
  if constexpr (std::is_same_v<T, double>) {
    all.push_back({.name = "tensor-cores",
                   .lesson = "Doubles only: a warp multiplies small matrices in one instruction",
                   .run = on_tensor_cores,
                   .parameters = tensor::parameters()});
  }
  all.push_back(
      {.name = "tuned",
       .lesson = "A tile that suits the shape, long sums split, and tensor cores for doubles",
       .run = tuned<T>});
  return all;
}

const VariantRegistration floats("cuda", variants<float>());
const VariantRegistration doubles("cuda", variants<double>());

}  // namespace
}  // namespace launchlab::cuda
