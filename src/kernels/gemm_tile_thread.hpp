#pragma once

#include <algorithm>

#include "kernels/gemm_grid.hpp"
#include "kernels/pack.hpp"

// One GPU thread's part in the tuned matrix product, for every model alike.
namespace launchlab::kernels {

// A block computes a tile of C, `rows` x `columns`. Each thread keeps `my_rows` x `my_columns` of
// its sums in registers, so a value read from shared memory serves a whole row or column of them.
// A and B come in by slabs, `depth` steps along k. A multiprocessor holds `resident` blocks.
struct Tiling {
  int rows;
  int columns;
  int depth;
  int my_rows;
  int my_columns;
  int resident;
};

// It loads so many `bytes` at a time.
template <class T, int rows, int columns, int depth, int my_rows, int my_columns, int blocks,
          int bytes>
class TileThread {
  using Wide = Pack<T>;
  using Loaded = Pack<T, bytes>;
  static constexpr int wide = Wide::width;
  static constexpr int loaded = Loaded::width;
  static constexpr int across = columns / my_columns;  // threads
  static constexpr int down = rows / my_rows;

  // A is kept transposed, so that a thread reads its rows in packs. The padding spreads the stores
  // over the banks.
  struct alignas(Wide) Slab {
    T a[depth][rows + wide];
    T b[depth][columns];
  };

 public:
  static constexpr int threads = across * down;
  static constexpr int resident = blocks;

  struct Shared {
    Slab slabs[2];
  };

  // Past the matrix's edge a thread loads the last row or column again, and drops those sums. If
  // the terms are no multiple of the depth, the first slab starts with zeros. So the main loop has
  // no tests.
  constexpr TileThread(const GemmGrid<T>& g, unsigned block, unsigned thread)
      : g_(g), top_(g.row_of(block) * rows), left_(g.column_of(block) * columns), thread_(thread) {
    const Index begin = g.part_of(block) * g.terms;
    const Index end = std::min(begin + g.terms, g.k);
    g_.c += g.part_of(block) * g.m * g.n;
    slab_count_ = static_cast<int>(divide_up(end - begin, depth));
    const Index first = end - Index{slab_count_} * depth;
    for (int i = 0; i < a_loads; ++i) {
      a_from_[i] = g.a + std::min(top_ + a_row(i), g.m - 1) * g.k + first + a_step();
    }
    b_from_ = g.b + (first + b_step(0)) * g.n + std::min(left_ + b_column(), g.n - loaded);
    fetch(g.k == 0 ? depth : static_cast<int>(begin - first));
  }

  // Nothing is used as soon as it is asked for: the next slab is on its way from global memory, and
  // the next step from shared memory. With two slabs there, one barrier a slab is enough. A fetch
  // stands before a barrier, or the compiler would move it down to where its values are used.
  template <class Barrier>
  constexpr void multiply(Shared& shared, Barrier barrier) {
    int now = 0;
    stash(shared.slabs[now]);
    if (slab_count_ > 1) fetch(0);
    barrier();
    Step step = read(shared.slabs[now], 0);
    for (int remaining = slab_count_; remaining > 0; --remaining) {
      LAUNCHLAB_UNROLL
      for (int p = 1; p <= depth; ++p) {
        if (p == depth) {
          now ^= 1;
          stash(shared.slabs[now]);
          if (remaining > 2) fetch(0);
          barrier();
        }
        const Step next = read(shared.slabs[now], p % depth);
        add(step);
        step = next;
      }
    }
    store();
  }

 private:
  struct Step {
    Wide a[my_rows / wide];
    Wide b[my_columns / wide];
  };

  // From global memory to registers.
  constexpr void fetch(int zeros) {
    for (int i = 0; i < a_loads; ++i) {
      a_held_[i] = a_step() < zeros ? Loaded{} : *reinterpret_cast<const Loaded*>(a_from_[i]);
      a_from_[i] += depth;
    }
    for (int i = 0; i < b_loads; ++i) {
      const T* from = b_from_ + i * (threads / b_threads) * g_.n;
      b_held_[i] = b_step(i) < zeros ? Loaded{} : *reinterpret_cast<const Loaded*>(from);
    }
    b_from_ += depth * g_.n;
  }

  // From registers to shared memory.
  constexpr void stash(Slab& slab) const {
    for (int i = 0; i < a_loads; ++i) {
      for (int e = 0; e < loaded; ++e) slab.a[a_step() + e][a_row(i)] = a_held_[i].at[e];
    }
    for (int i = 0; i < b_loads; ++i) {
      reinterpret_cast<Loaded&>(slab.b[b_step(i)][place_of(b_column())]) = b_held_[i];
    }
  }

  constexpr Step read(const Slab& slab, int p) const {
    Step step{};
    for (int i = 0; i < my_rows; i += wide) {
      step.a[i / wide] = reinterpret_cast<const Wide&>(slab.a[p][row(i)]);
    }
    for (int j = 0; j < my_columns; j += wide) {
      step.b[j / wide] = reinterpret_cast<const Wide&>(slab.b[p][(j / wide * across + x()) * wide]);
    }
    return step;
  }

  constexpr void add(const Step& step) {
    LAUNCHLAB_UNROLL
    for (int i = 0; i < my_rows; ++i) {
      LAUNCHLAB_UNROLL
      for (int j = 0; j < my_columns; ++j) {
        sums_[i][j] += step.a[i / wide].at[i % wide] * step.b[j / wide].at[j % wide];
      }
    }
  }

  constexpr void store() const {
    const auto height = static_cast<int>(std::min(g_.m - top_, Index{rows}));
    const auto width = static_cast<int>(std::min(g_.n - left_, Index{columns}));
    LAUNCHLAB_UNROLL
    for (int i = 0; i < my_rows; ++i) {
      auto* to = reinterpret_cast<Loaded*>(g_.c + (top_ + row(i)) * g_.n + left_);
      LAUNCHLAB_UNROLL
      for (int j = 0; j < my_columns; j += loaded) {
        if (row(i) >= height || column(j) >= width) continue;
        Loaded sums{};
        for (int e = 0; e < loaded; ++e) sums.at[e] = sums_[i][j + e];
        to[static_cast<unsigned>(column(j)) / loaded] = sums;
      }
    }
  }

  // Where in the tile this thread's sums lie. A warp covers 4 x 8 packs, and each four of its lanes
  // 2 x 2, so that lanes which read the same pack are neighbours.
  constexpr int y() const {
    return thread_ / 32 / (across / 8) * 4 + thread_ / 16 % 2 * 2 + thread_ / 2 % 2;
  }
  constexpr int warp_x() const { return thread_ / 32 % (across / 8) * 8; }
  constexpr int lane_x() const { return thread_ / 4 % 4 * 2 + thread_ % 2; }
  constexpr int x() const { return warp_x() + lane_x(); }
  constexpr int row(int i) const { return (i / wide * down + y()) * wide + i % wide; }

  // Sums that are stored one at a time should be neighbours from lane to lane. So then a pack holds
  // columns that are 8 apart, and B's columns take the matching places in a slab.
  constexpr int column(int j) const {
    return (j / wide * across + warp_x()) * wide +
           (loaded == wide ? lane_x() * wide + j % wide : lane_x() + j % wide * 8);
  }
  static constexpr int place_of(unsigned column) {
    return loaded == wide
               ? column
               : column / (8 * wide) * (8 * wide) + column % 8 * wide + column / 8 % wide;
  }

  // What this thread loads of a slab. Neighbouring threads load along a row.
  static constexpr int a_threads = depth / loaded;
  static constexpr int b_threads = columns / loaded;
  static constexpr int a_loads = rows * a_threads / threads;
  static constexpr int b_loads = depth * b_threads / threads;
  static_assert(a_loads > 0 && b_loads > 0 && threads % b_threads == 0 && across % 8 == 0);
  constexpr int a_row(int i) const { return thread_ / a_threads + i * (threads / a_threads); }
  constexpr int a_step() const { return thread_ % a_threads * loaded; }
  constexpr int b_step(int i) const { return thread_ / b_threads + i * (threads / b_threads); }
  constexpr int b_column() const { return thread_ % b_threads * loaded; }

  Gemm<T> g_;
  Index top_;
  Index left_;
  unsigned thread_;
  int slab_count_ = 0;
  const T* a_from_[a_loads] = {};
  const T* b_from_ = nullptr;
  Loaded a_held_[a_loads] = {};
  Loaded b_held_[b_loads] = {};
  T sums_[my_rows][my_columns] = {};
};

}  // namespace launchlab::kernels
