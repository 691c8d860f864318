#pragma once

#include "kernels/index.hpp"

namespace launchlab::kernels {

// y = A x. Row r's entries are value[e], in column[e], for e from row_start[r] up to
// row_start[r + 1].
template <class T>
struct Spmv {
  static constexpr const char* kernel = "spmv";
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

}  // namespace launchlab::kernels
