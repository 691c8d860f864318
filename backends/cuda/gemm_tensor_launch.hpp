#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "cuda/gemm_tensor_kernel.hpp"
#include "cuda/launch.hpp"
#include "kernels/gemm_gpu.hpp"

// Chooses the tensor-core product's tiles and grid for a shape.
namespace launchlab::cuda::tensor {

// The large tile loads half as much for each multiplication. The small one wastes less at an edge.
using LargeTile = Tiling<128, 64>;
using SmallTile = Tiling<64, 32>;

struct Plan {
  void (*kernel)(kernels::Gemm<double>, unsigned, int);
  dim3 blocks;
  unsigned threads;
  int shared_bytes;
  unsigned tiles_across;
  int slabs_per_part;
  double cycles;  // a rough guess, to choose between plans
};

// A few tiles of long sums would leave most multiprocessors idle, so each sum may be split. A
// `chunk` other than 0 says into parts of how many slabs.
template <class Tile>
static Plan plan_with(kernels::Gemm<double> g, Index multiprocessors, Index chunk) {
  // A multiprocessor of Hopper makes 128 multiply-adds a cycle. The other constants were fitted to
  // 650 random shapes on an H200.
  constexpr double slab_cycles = Tile::edge * Tile::edge * depth / 128.0 + 0.44 * Tile::edge;
  constexpr Index resident = Tile::edge == LargeTile::edge ? 1 : 3;
  constexpr Index most_slabs = Index{1} << 30;
  constexpr Index most_parts = 65'535;
  const auto is_aligned = [](const double* p) {
    return reinterpret_cast<std::uintptr_t>(p) % 16 == 0;
  };
  const bool in_pairs =
      g.k % 2 == 0 && g.n % 2 == 0 && is_aligned(g.a) && is_aligned(g.b) && is_aligned(g.c);
  const unsigned across = blocks_for(g.n, Tile::edge);
  const unsigned tiles = blocks_for(Index{across} * blocks_for(g.m, Tile::edge), 1);
  const Index slabs = std::max<Index>(1, divide_up(g.k, depth));

  Plan best{};
  for (Index split = 1; split <= std::min(slabs, 4 * multiprocessors); ++split) {
    const Index each = chunk != 0 ? std::max(chunk, divide_up(slabs, most_parts))
                                  : std::min(divide_up(slabs, split), most_slabs);
    const unsigned parts = blocks_for(slabs, each);
    const Index blocks = divide_up(Index{tiles} * parts, multiprocessors);
    const double busy =
        static_cast<double>(blocks) * (static_cast<double>(each) + 2.8) * slab_cycles;
    const double waiting = 380 * static_cast<double>(divide_up(blocks, resident) * each);
    const double atomics =
        static_cast<double>(g.m * g.n) * parts / static_cast<double>(multiprocessors);
    const double cycles = std::hypot(busy, waiting) + (parts > 1 ? 8600 + 0.32 * atomics : 0);
    if (split > 1 && cycles >= best.cycles) continue;
    best = {.kernel = in_pairs ? multiply_tiles<Tile, 2> : multiply_tiles<Tile, 1>,
            .blocks = {tiles, parts},
            .threads = Tile::threads,
            .shared_bytes = stages * sizeof(typename Tile::Slab),
            .tiles_across = across,
            .slabs_per_part = static_cast<int>(each),
            .cycles = cycles};
  }
  return best;
}

// `--tile` gives the tile's edge, and `--chunk` the slabs that a block adds up. 0 leaves it to us.
inline std::vector<Parameter> parameters() {
  return {{"tile_x", 0, {64, 128}}, {"chunk", 0, {8, 32, 128}}};
}

// Whether the GPU, and the architecture that this was compiled for, have tensor cores for doubles.
static inline bool is_usable() {
  cudaFuncAttributes built{};
  check(cudaFuncGetAttributes(&built, multiply_tiles<SmallTile, 1>), "to load a kernel");
  return built.ptxVersion >= first_architecture;
}

// Thin products and short sums wait only for memory, which the other kernels use better.
static inline bool suits(kernels::Gemm<double> g) {
  return !is_thin(g) && g.k >= 48 && is_usable();
}

// Returns the call that makes the product on a stream of the current GPU. Throws InputError unless
// is_usable().
static inline Call prepare_product(kernels::Gemm<double> g, Parameters chosen,
                                   cudaStream_t stream) {
  const auto attribute = [](cudaDeviceAttr which) {
    int gpu = 0;
    int value = 0;
    check(cudaGetDevice(&gpu), "to name its GPU");
    check(cudaDeviceGetAttribute(&value, which, gpu), "to describe its GPU");
    return value;
  };
  const int multiprocessors = attribute(cudaDevAttrMultiProcessorCount);
  const Plan small = plan_with<SmallTile>(g, multiprocessors, chosen.chunk);
  const Plan large = plan_with<LargeTile>(g, multiprocessors, chosen.chunk);
  const bool large_fits = large.shared_bytes <= attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  Index edge = chosen.tile_x;
  // A large tile has its multiprocessor to itself, which idles while short sums are stored.
  const bool is_long = g.k >= Index{16} * depth;
  if (edge == 0)
    edge = large_fits && is_long && large.cycles < small.cycles ? LargeTile::edge : SmallTile::edge;
  if (edge != SmallTile::edge && (edge != LargeTile::edge || !large_fits))
    throw InputError("use --tile 64, or --tile 128 if a block can have 146 KiB of shared memory.");
  const Plan plan = edge == LargeTile::edge ? large : small;

  if (!is_usable()) {
    throw InputError(
        "tensor cores for doubles need a GPU of compute capability 8.0 or later, and a build for "
        "it.");
  }
  check(cudaFuncSetAttribute(plan.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             plan.shared_bytes),
        "to allow a kernel its shared memory");
  return [=] {
    if (g.m == 0 || g.n == 0) return;
    if (plan.blocks.y > 1) {
      const auto bytes = static_cast<std::size_t>(g.m * g.n) * sizeof(double);
      check(cudaMemsetAsync(g.c, 0, bytes, stream), "to clear a matrix");
    }
    plan.kernel<<<plan.blocks, plan.threads, plan.shared_bytes, stream>>>(g, plan.tiles_across,
                                                                          plan.slabs_per_part);
  };
}

}  // namespace launchlab::cuda::tensor
