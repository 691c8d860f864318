#pragma once

#include <cstdint>
#include <vector>

namespace launchlab::kernels {

// A sparse matrix by rows. Row r's entries are those from row_start[r] up to row_start[r + 1].
struct Csr {
  std::int32_t rows = 0;
  std::int32_t columns = 0;
  std::vector<std::int32_t> row_start;
  std::vector<std::int32_t> column;
  std::vector<double> value;
};

}  // namespace launchlab::kernels
