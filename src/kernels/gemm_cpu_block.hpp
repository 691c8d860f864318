#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/gemm_cpu_narrow.hpp"
#include "kernels/gemm_cpu_pieces.hpp"

// One CPU thread's part in the tuned matrix product, for every model alike.
namespace launchlab::kernels {

// A block of B, copied so that it stays in the level 2 cache and is read from start to end. Its
// columns are a band of panels, and each panel is as wide as a tile of C.
template <class T>
class PackedBlock {
 public:
  static constexpr Index lanes = Vectors<T>::lanes;

  // Adds up some of the terms, for some of C. The columns must start at a multiple of `lanes`,
  // and there must be that many terms, or all of them.
  void multiply(const Gemm<T>& g, Span rows, Span columns, Span terms) {
    static_assert(sizeof panels_ >= NarrowProduct<T>::room * sizeof(T));
    if (NarrowProduct<T>::suits(g))
      return NarrowProduct<T>::multiply(g, rows, terms, start_of(panels_[0]));
    const Index bytes = terms.size * columns.size * Index{sizeof(T)};
    if (rows.size <= tile_rows || (rows.size <= Index{8} * tile_rows && bytes <= in_level_2) ||
        bytes <= in_level_1) {
      return multiply_in_place(g, rows, columns, terms, bytes <= in_level_2 ? depth : 24);
    }
    const EvenPieces bands(divide_up(columns.size, lanes), most_panels * tile_vectors);
    for (Index band = 0; band < bands.count; ++band) {
      multiply_band(g, rows, columns.first + bands.start(band) * lanes, bands.size(band), terms);
    }
  }

 private:
  using Vector = typename Vectors<T>::Vector;
  // A tile of C, with a row of B and an element of A, must fit in the vector registers.
  static constexpr int tile_rows = 6;
  static constexpr int tile_vectors = vector_bytes == 64 ? 4 : 2;
  static constexpr Index most_panels = 1024 / (tile_vectors * vector_bytes);
  static constexpr Index depth = 8 * vector_bytes;  // the block's rows
  static constexpr Index rows_ahead = 4;
  static constexpr Index in_level_1 = 16 << 10;  // bytes of B that are sure to stay there
  static constexpr Index in_level_2 = 256 << 10;

  struct Row {
    Vector at[tile_vectors];
  };
  struct Tile {
    Index top, height, left, vectors;
    Index first, steps;  // along k
    bool adds;           // to what is in C
    const T* b;          // its first factor in B, or in a copy
    Index pitch;         // from there to the next step's
  };

  void multiply_band(const Gemm<T>& g, Span rows, Index left, Index vectors, Span terms) {
    const Index bottom = rows.first + rows.size;
    const EvenPieces panels(vectors, tile_vectors);
    const EvenPieces slabs(terms.size, depth);  // if k is 0, one empty slab writes the zeros
    const Index width = std::min(vectors * lanes, g.n - left);
    for (Index slab = 0; slab < slabs.count; ++slab) {
      const Index first = terms.first + slabs.start(slab);
      const Index steps = slabs.size(slab);
      for (Index p = 0; p < steps; ++p) {
        if (p + rows_ahead < steps) prefetch(g.b + (first + p + rows_ahead) * g.n + left, width);
        for (Index j = 0; j < panels.count; ++j) {
          pack(panels_[j][p], g, (first + p) * g.n + left + panels.start(j) * lanes);
        }
      }
      for (Index i = rows.first; i < bottom; i += tile_rows) {
        for (Index j = 0; j < panels.count; ++j) {
          multiply_tile(g, {i, std::min<Index>(tile_rows, bottom - i),
                            left + panels.start(j) * lanes, panels.size(j), first, steps, slab > 0,
                            start_of(panels_[j]), tile_vectors * lanes});
        }
      }
    }
  }

  // A copy does not pay if B is small, or is used by few rows of tiles. Then only a panel whose
  // last vector would pass B's end is copied. A large B is read along a few of its rows at a time.
  void multiply_in_place(const Gemm<T>& g, Span rows, Span columns, Span terms, Index most_steps) {
    const EvenPieces panels(divide_up(columns.size, lanes), tile_vectors);
    const EvenPieces slabs(terms.size, most_steps);
    const Index bottom = rows.first + rows.size;
    for (Index slab = 0; slab < slabs.count; ++slab) {
      const Index first = terms.first + slabs.start(slab);
      const Index steps = slabs.size(slab);
      const auto start = [&](Index j) {
        return first * g.n + columns.first + panels.start(j) * lanes;
      };
      const Index last = panels.count - 1;
      const bool overruns = start(last) + (steps - 1) * g.n + panels.size(last) * lanes > g.k * g.n;
      for (Index p = 0; overruns && p < steps; ++p) pack(panels_[0][p], g, start(last) + p * g.n);
      for (Index i = rows.first; i < bottom; i += tile_rows) {
        for (Index j = 0; j <= last; ++j) {
          const bool copied = overruns && j == last;
          multiply_tile(g, {i, std::min<Index>(tile_rows, bottom - i),
                            columns.first + panels.start(j) * lanes, panels.size(j), first, steps,
                            slab > 0, copied ? start_of(panels_[0]) : g.b + start(j),
                            copied ? tile_vectors * lanes : g.n});
        }
      }
    }
  }

  static T* start_of(Row* panel) { return reinterpret_cast<T*>(panel); }

  // A processor fetches ahead along a row, but does not foresee a jump to the next.
  [[gnu::always_inline]] static void prefetch([[maybe_unused]] const T* row,
                                              [[maybe_unused]] Index width) {
#ifndef __SYCL_DEVICE_ONLY__  // DPC++ has no such built-in
    for (Index j = 0; j < width; j += 64 / sizeof(T)) __builtin_prefetch(row + j, 0, 2);
#endif
  }

  // Past B's edge it takes the start of the next row, and those sums are dropped.
  static void pack(Row& row, const Gemm<T>& g, Index from) {
    const Index remaining = g.k * g.n - from;
    if (remaining >= tile_vectors * lanes) {
      std::memcpy(&row, g.b + from, sizeof row);
    } else {
      row = {};
      std::memcpy(&row, g.b + from, remaining * sizeof(T));
    }
  }

  // Each step loads a row of the panel and a column of A, and multiplies every pair of them. The
  // sums stay in registers only if their number is a constant, so a smaller tile has its own code.
  template <int rows = tile_rows, int vectors = tile_vectors>
  [[gnu::noinline]] static void multiply_tile(const Gemm<T>& g, const Tile& tile) {
    if constexpr (vectors > 1) {
      if (tile.vectors < vectors) return multiply_tile<rows, vectors - 1>(g, tile);
    }
    if constexpr (rows > 2) {
      if (tile.height <= rows - 2) return multiply_tile<rows - 2, vectors>(g, tile);
    }
    const auto a = rows_from<rows>(g.a + tile.top * g.k + tile.first, g.k, tile.height);
    T* const corner = g.c + tile.top * g.n + tile.left;
    for (Index i = 0; tile.steps > 32 && i < tile.height; ++i)
      prefetch(corner + i * g.n, vectors * lanes);
    Vector sums[rows * vectors];
    Vectors<T>::clear(sums);
    for (Index p = 0; p < tile.steps; ++p) {
      for (int i = 0; i < rows; ++i) {
        for (int v = 0; v < vectors; ++v)
          sums[i * vectors + v] += a[i][p] * Vectors<T>::load(tile.b + p * tile.pitch + v * lanes);
      }
    }
    // These are copies, which the stores cannot change.
    const Index n = g.n;
    const Index height = tile.height;
    const bool adds = tile.adds;
    const auto in_last =
        static_cast<int>(std::min(g.n - tile.left - (vectors - 1) * lanes, Index{lanes}));
#pragma GCC unroll 8
    for (int i = 0; i < rows; ++i) {
      if (i >= height) break;
#pragma GCC unroll 8
      for (int v = 0; v < vectors; ++v)
        store(corner + i * n + v * lanes, sums[i * vectors + v], v + 1 < vectors ? lanes : in_last,
              adds);
    }
  }

  [[gnu::always_inline]] static void store(T* to, Vector sums, int count, bool adds) {
    if (count == lanes) {
      if (adds) sums += Vectors<T>::load(to);
      std::memcpy(to, &sums, sizeof sums);
      return;
    }
    T some[lanes];
    std::memcpy(some, &sums, sizeof some);
#ifdef _OPENMP
#pragma omp simd  // a masked load and store, where there are such
#endif
    for (int j = 0; j < lanes; ++j) {
      if (j < count) to[j] = (adds ? to[j] : 0) + some[j];
    }
  }

  Row panels_[most_panels][depth + 1];  // one spare, or all would share the cache's sets
};

}  // namespace launchlab::kernels
