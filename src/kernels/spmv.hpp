#pragma once

#include <algorithm>

#include "harness/index.hpp"

namespace launchlab::kernels {

// y = A x. Row r's entries are value[e], in column[e], for e from row_start[r] up to
// row_start[r + 1].
template <class T>
struct Spmv {
  int rows;
  int columns;
  int entries;
  const int* row_start;
  const int* column;
  const T* value;
  const T* x;
  T* y;
};

// A place in the walk through a matrix that takes each row's entries and then ends the row. Cuts at
// even distances along that walk share out the work evenly, however long or empty the rows are:
// Merrill and Garland's merge path.
struct Cut {
  int row;
  int entry;
};

// The place `steps` steps along that walk, or its end.
template <class T>
constexpr Cut cut_after(Index steps, const Spmv<T>& matrix) {
  if (steps >= Index{matrix.rows} + matrix.entries) return {matrix.rows, matrix.entries};
  int low = 0;
  for (int high = matrix.rows; low < high;) {
    const int row = low + (high - low) / 2;
    const bool ended = Index{matrix.row_start[row + 1]} + row < steps;
    if (ended) low = row + 1;
    if (!ended) high = row;
  }
  return {low, static_cast<int>(steps - low)};
}

// Parts of that walk, with `room` steps each. If all rows are short, a cut moves back to the start
// of its row. Then no row is shared, and no second launch need add up its pieces.
struct Parts {
  template <class T>
  Parts(const Spmv<T>& matrix, Index room, Index longest_row)
      : whole_rows(16 * longest_row <= room),
        steps(whole_rows ? room - longest_row : room),
        count(std::max<Index>(1, divide_up(Index{matrix.rows} + matrix.entries, steps))) {}

  template <class T>
  constexpr Cut start_of(Index part, const Spmv<T>& matrix) const {
    const Cut cut = cut_after(part * steps, matrix);
    return {cut.row, whole_rows ? matrix.row_start[cut.row] : cut.entry};
  }

  bool whole_rows;
  Index steps;
  Index count;
};

// Scattered reads of an x that overflows the cache can cost more than reading the matrix twice,
// once for each half of x. The pass over the upper half adds to the results of the lower.
enum class Pass : char { whole, lower, upper };

template <Pass pass, class T>
constexpr bool takes(const Spmv<T>& matrix, int column) {
  return pass == Pass::whole || (column < matrix.columns / 2) == (pass == Pass::lower);
}

// Whether x overflows the `room` that it can keep in the cache, yet not so far that halves are no
// help.
template <class T>
constexpr bool halves_fit(const Spmv<T>& matrix, double room) {
  const double bytes = static_cast<double>(matrix.columns) * sizeof(T);
  return bytes > room && bytes < 6 * room && matrix.entries > matrix.columns;
}

// A matrix is scattered if its column jumps far, within a few entries, at most of these places.
constexpr int jump_samples = 256;
constexpr bool is_scattered(int jumps) { return jumps > jump_samples / 2; }

template <class T>
constexpr bool jumps_at(int sample, const Spmv<T>& matrix) {
  const Index entry = Index{matrix.entries} * sample / jump_samples;
  if (entry + 64 >= matrix.entries) return false;
  const int jump = matrix.column[entry + 64] - matrix.column[entry];
  return (jump < 0 ? -jump : jump) > matrix.columns / 16;
}

}  // namespace launchlab::kernels
