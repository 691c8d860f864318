#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "kernels/gemm.hpp"
#include "kernels/gemm_cpu_pieces.hpp"

namespace launchlab::kernels {

// A CPU thread's part in a product whose C has only a few columns. Its vectors run along the sums,
// and B is turned round, so that each of its columns is in one piece.
template <class T>
class NarrowProduct {
  using Vector = typename Vectors<T>::Vector;
  static constexpr Index lanes = Vectors<T>::lanes;
  static constexpr int dot_rows = 4;
  static constexpr int dot_columns = vector_bytes == 64 ? 4 : 2;
  static constexpr Index slab_size = 64 * vector_bytes;  // elements of B

 public:
  static constexpr Index room = slab_size + lanes * lanes;  // the elements that `turned` must have

  // Whether C's rows would leave most of a vector empty, and the sums are long enough to fill one.
  static bool suits(const Gemm<T>& g) { return 2 * g.n <= lanes && g.k >= 4 * g.n + lanes; }

  static void multiply(const Gemm<T>& g, Span rows, Span terms, T* turned) {
    const EvenPieces slabs(terms.size, slab_size / g.n);
    for (Index slab = 0; slab < slabs.count; ++slab) {
      const Span some{terms.first + slabs.start(slab), slabs.size(slab)};
      const Index pitch = divide_up(some.size, lanes) * lanes;
      for (Index j = 0; j < g.n; ++j) {
        for (Index p = 0; p < some.size; ++p)
          turned[j * pitch + p] = g.b[(some.first + p) * g.n + j];
      }
      for (Index i = 0; i < rows.size; i += dot_rows) {
        const Span few{rows.first + i, std::min<Index>(dot_rows, rows.size - i)};
        for (Index j = 0; j < g.n; j += dot_columns)
          dot_products(g, few, j, some, turned + j * pitch, pitch, slab > 0);
      }
    }
  }

 private:
  template <int columns = dot_columns>
  [[gnu::noinline]] static void dot_products(const Gemm<T>& g, Span rows, Index left, Span terms,
                                             const T* turned, Index pitch, bool adds) {
    if constexpr (columns > 1) {
      if (g.n - left < columns)
        return dot_products<columns - 1>(g, rows, left, terms, turned, pitch, adds);
    }
    const auto a = rows_from<dot_rows>(g.a + rows.first * g.k + terms.first, g.k, rows.size);
    Vector sums[dot_rows * columns];
    Vectors<T>::clear(sums);
    Index p = 0;
    for (; p + lanes <= terms.size; p += lanes) {
      for (int i = 0; i < dot_rows; ++i) {
        for (int j = 0; j < columns; ++j)
          sums[i * columns + j] +=
              Vectors<T>::load(a[i] + p) * Vectors<T>::load(turned + j * pitch + p);
      }
    }
    // The last vector ends with the terms, and so repeats some, which are dropped.
    Vector to_end = {};
    for (int lane = 0; lane < lanes; ++lane) to_end[lane] = static_cast<T>(lanes - lane);
    const auto is_new = to_end <= static_cast<T>(terms.size - p);
    p = terms.size - lanes;
    for (int i = 0; i < dot_rows; ++i) {
      for (int j = 0; j < columns; ++j) {
        const Vector terms_left =
            Vectors<T>::load(a[i] + p) * Vectors<T>::load(turned + j * pitch + p);
        sums[i * columns + j] = is_new ? sums[i * columns + j] + terms_left : sums[i * columns + j];
      }
    }

    T totals[Index{dot_rows} * columns + lanes];
    add_lanes<lanes>(sums, totals);
    for (Index i = 0; i < std::min<Index>(rows.size, dot_rows); ++i) {
      T* const to = g.c + (rows.first + i) * g.n + left;
      for (int j = 0; j < columns; ++j) to[j] = (adds ? to[j] : 0) + totals[i * columns + j];
    }
  }

  // Each step adds neighbouring lanes, and so fits two vectors into one. Every sum has so many
  // `pieces` left.
  template <int pieces, int count>
  [[gnu::always_inline]] static void add_lanes(const Vector (&sums)[count], T* totals) {
    if constexpr (pieces == 1) {
      std::memcpy(totals, sums, sizeof sums);
    } else {
      constexpr auto each = std::make_index_sequence<lanes>();
      Vector fewer[(count + 1) / 2];
      for (int s = 0; s < count; s += 2) {
        const Vector next = sums[std::min(s + 1, count - 1)];
        fewer[s / 2] = every_other<0>(sums[s], next, each) + every_other<1>(sums[s], next, each);
      }
      add_lanes<pieces / 2>(fewer, totals);
    }
  }

  template <int first, std::size_t... lane>
  [[gnu::always_inline]] static Vector every_other(Vector one, Vector next,
                                                   std::index_sequence<lane...> /*each*/) {
    return Vector{(2 * lane < lanes ? one : next)[(2 * lane + first) % lanes]...};
  }
};

}  // namespace launchlab::kernels
