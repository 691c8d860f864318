#pragma once

#include "course.hpp"

// Wrong answers to exercises 1 to 3. Each is a right one with one slip.
namespace mistakes {

enum class Loop { stride_without_z, x_only, narrow, inclusive, thread_0_does_all, chunks, stuck };

template <Loop slip>
KOKKOS_FUNCTION void loop(const Thread& me, int64_t n, const Tasks& do_task) {
  const auto [thread, block, size, grid] = me;
  const unsigned block_size = size.x * size.y * size.z;
  int64_t k = thread.x + size.x * (thread.y + size.y * thread.z) +
              int64_t{block_size} * (block.x + grid.x * (block.y + grid.y * block.z));
  int64_t step = int64_t{block_size} * grid.x * grid.y * grid.z;
  if (slip == Loop::stride_without_z) step /= grid.z;
  if (slip == Loop::x_only) k = thread.x + int64_t{size.x} * block.x;
  if (slip == Loop::narrow) step = static_cast<unsigned>(step);
  if (slip == Loop::inclusive) ++n;
  if (slip == Loop::stuck) step = 0;
  if (slip == Loop::thread_0_does_all) {
    n = k == 0 ? n : 0;
    step = 1;
  }
  if (slip == Loop::chunks) {
    k *= 1 + n / step;
    n = Kokkos::min(n, k + 1 + n / step);
    step = 1;
  }
  for (int64_t task = k; task < n; task += step) do_task(task);
}

enum class Saxpy { grid_stride, no_remainder, tests_too_late, every_block_does_all, by_pointer };

template <Saxpy slip>
KOKKOS_FUNCTION void saxpy(const Thread& me, int64_t n, float a, Array<const float> x,
                           Array<float> y) {
  const int64_t block = me.blockIdx.x;
  const int64_t longer = slip == Saxpy::no_remainder ? 0 : n % me.gridDim.x;
  int64_t begin = block * (n / me.gridDim.x) + Kokkos::min(block, longer);
  int64_t end = begin + n / me.gridDim.x + (block < longer ? 1 : 0);
  int64_t step = me.blockDim.x;
  if (slip == Saxpy::tests_too_late) end += step;
  if (slip == Saxpy::every_block_does_all || slip == Saxpy::grid_stride) {
    begin = slip == Saxpy::grid_stride ? block * step : 0;
    step *= slip == Saxpy::grid_stride ? me.gridDim.x : 1;
    end = n;
  }
  for (int64_t i = begin + me.threadIdx.x; i < end; i += step) {
    y(i) += a * x(i);
    if (slip == Saxpy::by_pointer && i == n - 1) (&y(i))[1] = 0;
  }
}

enum class Table { rounds_down, no_guard, counts_groups, cuda_order, one_thread };

inline void table_with(Table slip, Array<const float> u, Array<const float> v, Matrix<float> out) {
  const int rows = out.extent_int(0);
  const int columns = out.extent_int(1);
  const int up = slip == Table::rounds_down ? 0 : 1;
  portable::range local(8, 32);
  portable::range global((rows + 7 * up) / 8 * 8, (columns + 31 * up) / 32 * 32);
  if (slip == Table::counts_groups) global = {(rows + 7) / 8, (columns + 31) / 32};
  if (slip == Table::cuda_order) {
    local = {local[1], local[0]};
    global = {global[1], global[0]};
  }
  if (slip == Table::one_thread) local = global = {1, 1};
  portable::queue().parallel_for(
      portable::nd_range<2>(global, local), KOKKOS_LAMBDA(portable::nd_item<2> item) {
        if (slip == Table::one_thread) {
          for (int r = 0; r < rows; ++r) {
            for (int c = 0; c < columns; ++c) out(r, c) += u(r) * v(c);
          }
          return;
        }
        const auto r = static_cast<int>(item.get_global_id(slip == Table::cuda_order ? 1 : 0));
        const auto c = static_cast<int>(item.get_global_id(slip == Table::cuda_order ? 0 : 1));
        if (slip == Table::no_guard || (r < rows && c < columns)) out(r, c) += u(r) * v(c);
      });
}

}  // namespace mistakes
