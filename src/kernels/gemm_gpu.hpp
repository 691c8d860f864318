#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

#include "kernels/gemm_thin_thread.hpp"
#include "kernels/gemm_tile_thread.hpp"

// Chooses the threads and the grid of a GPU's tuned matrix product, for every model alike.
namespace launchlab::kernels {

// A large tile loads less for each multiplication. Small ones waste less at an edge, and can fill
// the GPU with a small matrix.
template <class T>
constexpr auto tilings() {
  if constexpr (sizeof(T) == 4) {
    return std::array<Tiling, 5>{{{64, 128, 16, 8, 8, 3},
                                  {128, 64, 16, 8, 8, 3},
                                  {64, 64, 8, 8, 8, 6},
                                  {32, 32, 16, 4, 4, 10},
                                  {16, 64, 16, 4, 4, 8}}};
  } else {
    return std::array<Tiling, 3>{
        {{128, 64, 8, 8, 8, 2}, {64, 64, 8, 8, 4, 3}, {32, 32, 8, 4, 4, 6}}};
  }
}

template <class T, std::size_t which, int bytes>
struct ThreadOfTiling {
  static constexpr Tiling t = tilings<T>()[which];
  using type =
      TileThread<T, t.rows, t.columns, t.depth, t.my_rows, t.my_columns, t.resident, bytes>;
};

// A rough guess, whose constants were fitted to 230 random shapes on an H200. A multiprocessor is
// held up by its arithmetic and loads when it has many blocks, and by their latency when it has
// few.
template <class T>
double cycles_for(const GemmGrid<T>& grid, const Tiling& tile, int multiprocessors) {
  const auto blocks = static_cast<double>(divide_up(grid.blocks(), multiprocessors));
  const auto slabs = static_cast<double>(divide_up(grid.terms, tile.depth));
  const double per_term = tile.rows * tile.columns / 128.0 + 0.21 * (tile.rows + tile.columns);
  const double busy = blocks * (slabs + 0.77) * tile.depth * per_term;
  const double waiting = std::ceil(blocks / tile.resident) * slabs *
                         (430 + 0.47 * tile.depth * tile.my_rows * tile.my_columns);
  const double sums_each = static_cast<double>(grid.m * grid.n) * grid.parts / multiprocessors;
  return std::hypot(busy, waiting) + (grid.parts > 1 ? 5800 + 0.39 * sums_each : 0);
}

// The best grid, and which tiling it has.
template <class T>
std::pair<GemmGrid<T>, std::size_t> plan_tiles(const Gemm<T>& g, int multiprocessors) {
  std::pair<GemmGrid<T>, std::size_t> best{};
  double least = INFINITY;
  for (std::size_t which = 0; which < tilings<T>().size(); ++which) {
    const Tiling tile = tilings<T>()[which];
    const Index tiles = grid_of(g, tile.rows, tile.columns, tile.depth).blocks();
    const Index most = divide_up(Index{4} * multiprocessors * tile.resident, tiles);
    for (Index parts = 1; parts <= most; ++parts) {
      const auto grid = grid_of(g, tile.rows, tile.columns, tile.depth, parts);
      const double cycles = cycles_for(grid, tile, multiprocessors);
      if (cycles < least) best = {grid, which};
      least = std::min(least, cycles);
    }
  }
  return best;
}

// Such a C would leave even the smallest tile mostly empty.
template <class T>
bool is_thin(const Gemm<T>& g) {
  return std::min(g.m, g.n) <= 4 || g.m * g.n <= 128;
}

// A sum gets enough lanes to fill the GPU, and to read along the rows of a tall A. If those are
// still too few, and the sum is long, it is split.
template <int edge, class T>
GemmGrid<T> plan_thin(const Gemm<T>& g, int multiprocessors, bool may_split) {
  using Thread = ThinThread<T, edge>;
  const auto bits = [](Index count) {
    return static_cast<int>(
        std::bit_width(static_cast<std::uint64_t>(std::max<Index>(count, 1) - 1)));
  };
  const int block = bits(Thread::threads);
  const Index rows = divide_up(g.m, edge);
  const Index columns = divide_up(g.n, edge);
  const Index idle = Index{multiprocessors} * Thread::resident * Thread::threads / (rows * columns);
  const bool is_long = may_split && g.k > Index{128} * Thread::batch;

  int lanes = std::min(bits(idle), bits(g.k / 4));
  if (g.m > g.n) lanes = std::max(lanes, std::min(5, bits(g.k / 32)));
  const int along_row = std::min(bits(columns), std::max(block - lanes, is_long ? 5 : 3));
  lanes = std::clamp(lanes, std::max(0, block - along_row - bits(rows)), block - along_row);

  const Index grain = Index{Thread::batch} << lanes;
  const Index parts =
      is_long && g.k > 5 * grain ? std::clamp(idle >> lanes, Index{1}, g.k / grain) : 1;
  auto grid = grid_of(g, edge << (block - along_row - lanes), edge << along_row, grain, parts);
  grid.column_bits = along_row;
  grid.lane_bits = lanes;
  return grid;
}

// A grid, and the function that launches it.
template <class T>
struct GemmStep {
  GemmGrid<T> grid;
  void (*launch)(const GemmGrid<T>&);

  void operator()() const { launch(grid); }
};

// A small C is quickest with a thread for each sum.
template <class Model, class T>
GemmStep<T> thin_step(const Gemm<T>& g, int multiprocessors, bool may_split) {
  if (std::min(g.m, g.n) == 1 && g.m * g.n < Index{2048} * multiprocessors) {
    return {plan_thin<1>(g, multiprocessors, may_split), Model::template launch<ThinThread<T, 1>>};
  }
  return {plan_thin<4>(g, multiprocessors, may_split), Model::template launch<ThinThread<T, 4>>};
}

// Loads of 16 bytes need rows that start on multiples of that.
template <class Model, class T, std::size_t... which>
GemmStep<T> tile_step(const Gemm<T>& g, int multiprocessors,
                      std::index_sequence<which...> /*all*/) {
  using Launch = void (*)(const GemmGrid<T>&);
  const Launch wide[]{Model::template launch<typename ThreadOfTiling<T, which, 16>::type>...};
  const Launch narrow[]{
      Model::template launch<typename ThreadOfTiling<T, which, sizeof(T)>::type>...};
  const bool aligned = g.n % Pack<T>::width == 0 && g.k % Pack<T>::width == 0;
  const auto [grid, chosen] = plan_tiles(g, multiprocessors);
  return {grid, aligned ? wide[chosen] : narrow[chosen]};
}

// Returns the call that makes the product. Model::launch<Thread>(grid) must run Thread::multiply in
// each of the grid's blocks, and Model::array(count) return a shared pointer to device memory.
template <class Model, class T>
std::function<void()> prepare_product(const Gemm<T>& g, int multiprocessors) {
  if (g.m == 0 || g.n == 0) return [] {};
  GemmStep<T> product =
      is_thin(g)
          ? thin_step<Model>(g, multiprocessors, true)
          : tile_step<Model>(g, multiprocessors, std::make_index_sequence<tilings<T>().size()>());
  if (product.grid.parts == 1) return product;

  // The parts are added in a fixed order, so that the result is the same on every call.
  const auto parts = Model::array(product.grid.parts * g.m * g.n);
  product.grid.c = parts.get();
  const Gemm<T> total{1, g.m * g.n, product.grid.parts, nullptr, parts.get(), g.c};
  return [product, parts, add_parts = thin_step<Model>(total, multiprocessors, false)] {
    product();
    add_parts();
  };
}

}  // namespace launchlab::kernels
