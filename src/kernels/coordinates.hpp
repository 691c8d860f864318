#pragma once

#include <cstdint>
#include <vector>

#include "kernels/csr.hpp"

namespace launchlab::kernels {

// One entry of a sparse matrix, counted from 0.
struct Coordinate {
  std::int32_t row;
  std::int32_t column;
  double value;
};

// Sorts fewer than 2^31 entries by row and column, and sums repeats, in linear time.
Csr to_csr(std::int32_t rows, std::int32_t columns, std::vector<Coordinate> entries);

}  // namespace launchlab::kernels
