#include "kernels/matrix.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "kernels/spmv.hpp"

namespace launchlab::test {
namespace {

TEST(GeneratedMatrix, HasExactlyItsEntriesInSortedColumns) {
  for (const auto& name : kernels::generated_matrices()) {
    for (const int entries : {0, 1, 27, 100, 20'001}) {
      const auto matrix = kernels::generate_matrix(name, entries);
      const int* start = matrix->row_start().data();
      ASSERT_EQ(matrix->entries(), entries);
      for (int row = 0; row < matrix->rows(); ++row) {
        int previous = -1;
        for (int entry = start[row]; entry < start[row + 1]; ++entry) {
          ASSERT_GT(matrix->column(row, entry), previous) << name << " " << entry;
          previous = matrix->column(row, entry);
        }
        ASSERT_LT(previous, matrix->columns());
      }
    }
  }
}

TEST(GeneratedMatrix, OnlyThePowerLawOneCountsAsScattered) {
  for (const auto& name : kernels::generated_matrices()) {
    const auto matrix = kernels::generate_matrix(name, 1'000'000);
    const int* start = matrix->row_start().data();
    std::vector<int> columns;
    for (int row = 0; row < matrix->rows(); ++row) {
      for (int e = start[row]; e < start[row + 1]; ++e) columns.push_back(matrix->column(row, e));
    }
    kernels::Spmv<float> m{};
    m.columns = matrix->columns();
    m.entries = matrix->entries();
    m.column = columns.data();
    int jumps = 0;
    for (int sample = 0; sample < kernels::jump_samples; ++sample) {
      jumps += jumps_at(sample, m) ? 1 : 0;
    }
    EXPECT_EQ(kernels::is_scattered(jumps), name == "power-law") << name << " " << jumps;
  }
}

TEST(GeneratedMatrix, PowerLawRowsAreVeryUneven) {
  const auto matrix = kernels::generate_matrix("power-law", 1'000'000);
  std::vector<int> lengths(matrix->row_start().size());
  std::adjacent_difference(matrix->row_start().begin(), matrix->row_start().end(), lengths.begin());
  std::ranges::sort(lengths);
  EXPECT_EQ(lengths[lengths.size() / 2], 3);
  EXPECT_GT(lengths.back(), 10'000);
}

TEST(Cut, MatchesAWalkTakenStepByStep) {
  std::mt19937 random(5);
  for (int round = 0; round < 100; ++round) {
    std::vector<int> start{0};
    const auto rows = static_cast<int>(random() % 12);
    for (int row = 0; row < rows; ++row)
      start.push_back(start.back() + static_cast<int>(random() % 4));
    kernels::Spmv<float> matrix{};
    matrix.rows = rows;
    matrix.entries = start.back();
    matrix.row_start = start.data();
    kernels::Cut walked{0, 0};
    for (Index steps = 0; steps < rows + matrix.entries + 3; ++steps) {
      const auto cut = cut_after(steps, matrix);
      ASSERT_EQ(std::pair(cut.row, cut.entry), std::pair(walked.row, walked.entry)) << steps;
      if (walked.row < rows)
        ++(walked.entry < matrix.row_start[walked.row + 1] ? walked.entry : walked.row);
    }
  }
}

}  // namespace
}  // namespace launchlab::test
