#include "kernels/coordinates.hpp"

#include <algorithm>
#include <numeric>

namespace launchlab::kernels {
namespace {

// A stable counting sort. Most files come sorted by one of the two keys, and skip that pass.
void sort_by(std::int32_t Coordinate::* key, std::int32_t keys, std::vector<Coordinate>& entries) {
  if (std::ranges::is_sorted(entries, {}, key)) return;
  std::vector<std::int32_t> next(static_cast<std::size_t>(keys) + 1);
  for (const auto& entry : entries) ++next[entry.*key + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Coordinate> sorted(entries.size());
  for (const auto& entry : entries) sorted[next[entry.*key]++] = entry;
  entries.swap(sorted);
}

bool before(const Coordinate& a, const Coordinate& b) {
  return a.row != b.row ? a.row < b.row : a.column < b.column;
}

}  // namespace

Csr to_csr(std::int32_t rows, std::int32_t columns, std::vector<Coordinate> entries) {
  if (!std::is_sorted(entries.begin(), entries.end(), before)) {
    sort_by(&Coordinate::column, columns, entries);
    sort_by(&Coordinate::row, rows, entries);
  }
  Csr matrix{rows, columns, std::vector<std::int32_t>(static_cast<std::size_t>(rows) + 1), {}, {}};
  matrix.column.reserve(entries.size());
  matrix.value.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i > 0 && !before(entries[i - 1], entries[i])) {
      matrix.value.back() += entries[i].value;
      continue;
    }
    ++matrix.row_start[entries[i].row + 1];
    matrix.column.push_back(entries[i].column);
    matrix.value.push_back(entries[i].value);
  }
  std::partial_sum(matrix.row_start.begin(), matrix.row_start.end(), matrix.row_start.begin());
  return matrix;
}

}  // namespace launchlab::kernels
