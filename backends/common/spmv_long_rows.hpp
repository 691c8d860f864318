#pragma once

#include <algorithm>

#include "kernels/spmv.hpp"

// On a GPU, rows that are all long and much alike need no cuts: a warp can take a few. One block
// fills a multiprocessor, and goes along all its rows in step. So they read the same stretch of x
// at the same time, and a sector that one has fetched is often still in cache for another.
namespace launchlab::common {

using kernels::Spmv;

struct LongRows {
  static constexpr int lanes = 32;
  static constexpr int warps = 32;  // in a block
  static constexpr int threads = warps * lanes;
  static constexpr int warp_rows = 5;  // as many as a thread has registers for

  int longest;
  int blocks;
  int block_rows;

  // Whether there is a row for every warp, and the mean row gives it many turns of loads. Every
  // warp takes as many turns as the longest row needs, so that must be near the mean.
  template <class T>
  static bool suit(const Spmv<T>& m, int longest_row, int multiprocessors) {
    if (m.rows < warps * multiprocessors) return false;
    const Index mean = m.entries / m.rows;
    return mean >= Index{24} * lanes && longest_row <= mean * 3 / 2;
  }

  // Every multiprocessor gets the same number of blocks.
  template <class T>
  LongRows(const Spmv<T>& m, int longest_row, int multiprocessors)
      : longest(longest_row),
        blocks(static_cast<int>(divide_up(m.rows, Index{warps} * warp_rows * multiprocessors)) *
               multiprocessors),
        block_rows(static_cast<int>(divide_up(m.rows, blocks))) {}

  // A thread's work. `load` reads the matrix, and `sums` has a place for each thread of the block.
  template <class T, class Load, class Barrier>
  constexpr void run(const Spmv<T>& m, int block, unsigned thread, T* sums, Load load,
                     Barrier barrier) const {
    constexpr int in_flight = 8 / sizeof(T);  // a lane's entries of each row
    const auto lane = static_cast<int>(thread % lanes);
    const int first_row = block * block_rows + static_cast<int>(thread / lanes);
    const int end_row = std::min((block + 1) * block_rows, m.rows);
    int first[warp_rows];
    int end[warp_rows];
    T sum[warp_rows] = {};
    for (int r = 0; r < warp_rows; ++r) {
      const int row = first_row + r * warps;
      first[r] = row < end_row ? m.row_start[row] + lane : 0;
      end[r] = row < end_row ? m.row_start[row + 1] : 0;
    }

    for (int done = 0; done < longest; done += in_flight * lanes) {
      int column[warp_rows][in_flight];
      T value[warp_rows][in_flight];
      for (int r = 0; r < warp_rows; ++r) {
        for (int k = 0; k < in_flight; ++k) {
          const int e = first[r] + done + k * lanes;
          column[r][k] = e < end[r] ? load(m.column + e) : 0;
          value[r][k] = e < end[r] ? load(m.value + e) : 0;
        }
      }
      barrier();
      for (int k = 0; k < in_flight; ++k) {
        for (int r = 0; r < warp_rows; ++r) sum[r] += value[r][k] * m.x[column[r][k]];
      }
    }

    for (int r = 0; r < warp_rows; ++r) {
      sums[thread] = sum[r];
      barrier();
      if (lane == 0 && first_row + r * warps < end_row) {
        for (int k = 1; k < lanes; ++k) sum[r] += sums[thread + k];
        m.y[first_row + r * warps] = sum[r];
      }
      barrier();
    }
  }
};

}  // namespace launchlab::common
