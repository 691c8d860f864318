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
    if (rows.size <= tile_rows) return multiply_flat(g, rows, columns, terms);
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

  // One row of tiles uses each element of B once, so a copy would not pay. It goes along a few of
  // B's rows at a time, and copies only a panel whose last vector would pass B's end.
  void multiply_flat(const Gemm<T>& g, Span rows, Span columns, Span terms) {
    const EvenPieces panels(divide_up(columns.size, lanes), tile_vectors);
    const EvenPieces slabs(terms.size, 24);
    for (Index slab = 0; slab < slabs.count; ++slab) {
      const Index first = terms.first + slabs.start(slab);
      for (Index j = 0; j < panels.count; ++j) {
        const Index left = columns.first + panels.start(j) * lanes;
        Tile tile{rows.first, rows.size,        left,     panels.size(j),
                  first,      slabs.size(slab), slab > 0, g.b + first * g.n + left,
                  g.n};
        if ((first + tile.steps - 1) * g.n + left + tile.vectors * lanes > g.k * g.n) {
          for (Index p = 0; p < tile.steps; ++p) pack(panels_[0][p], g, (first + p) * g.n + left);
          tile.b = start_of(panels_[0]);
          tile.pitch = tile_vectors * lanes;
        }
        multiply_tile(g, tile);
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

  static void multiply_tile(const Gemm<T>& g, const Tile& tile) {
    T* const corner = g.c + tile.top * g.n + tile.left;
    const Index width = std::min(tile.vectors * lanes, g.n - tile.left);
    for (Index i = 0; i < tile.height; ++i) prefetch(corner + i * g.n, width);
    Row sums[tile_rows];
    sum_products(g, tile, sums);
    for (Index i = 0; i < tile.height; ++i) store(corner + i * g.n, sums[i], width, tile.adds);
  }

  // Each step loads a row of the panel and a column of A, and multiplies every pair of them. The
  // sums stay in registers only if their number is a constant, so a smaller tile has its own code.
  template <int rows = tile_rows, int vectors = tile_vectors>
  [[gnu::noinline]] static void sum_products(const Gemm<T>& g, const Tile& tile, Row* out) {
    if constexpr (vectors > 1) {
      if (tile.vectors < vectors) return sum_products<rows, vectors - 1>(g, tile, out);
    }
    if constexpr (rows > 2) {
      if (tile.height <= rows - 2) return sum_products<rows - 2, vectors>(g, tile, out);
    }
    const T* a[rows];  // past the edge, the last row again
    for (Index i = 0; i < rows; ++i)
      a[i] = g.a + (tile.top + std::min(i, tile.height - 1)) * g.k + tile.first;
    Vector sums[rows][vectors] = {};
    for (Index p = 0; p < tile.steps; ++p) {
      for (int i = 0; i < rows; ++i) {
        for (int v = 0; v < vectors; ++v)
          sums[i][v] += a[i][p] * Vectors<T>::load(tile.b + p * tile.pitch + v * lanes);
      }
    }
    for (int i = 0; i < rows; ++i) {
      for (int v = 0; v < vectors; ++v) out[i].at[v] = sums[i][v];
    }
  }

  static void store(T* to, const Row& sums, Index width, bool adds) {
    for (int v = 0; v < tile_vectors; ++v, to += lanes, width -= lanes) {
      if (width < lanes) {
        T some[lanes];
        std::memcpy(some, &sums.at[v], sizeof some);
        for (int j = 0; j < lanes; ++j) {  // a masked load and store, where there are such
          if (j < static_cast<int>(width)) to[j] = (adds ? to[j] : 0) + some[j];
        }
        return;
      }
      Vector total = {};
      if (adds) std::memcpy(&total, to, sizeof total);
      total += sums.at[v];
      std::memcpy(to, &total, sizeof total);
    }
  }

  Row panels_[most_panels][depth + 1];  // one spare, or all would share the cache's sets
};

}  // namespace launchlab::kernels
