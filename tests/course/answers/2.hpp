// pass plain
// pass in_two_steps
// fail grid_stride: y(8) went to thread K = 8
// fail no_remainder: y(99) to y(100) were never written
// fail tests_too_late: x(128) is out of bounds
// fail every_block_does_all: y(0) was written by both thread 0 and thread 8
// fail by_pointer: past the end of y
// fail narrow_begin: overflowed 32 bits
// fail narrow_n: overflowed 32 bits
// fail narrow_width: overflowed 32 bits
// fail assigns: y(0) is
#include "../tests/course/answers/slip.hpp"
#include "course.hpp"

KOKKOS_INLINE_FUNCTION void answer(const Thread& me, int64_t n, float a, Array<const float> x,
                                   Array<float> y) {
  const unsigned slip = chosen_slip();
  if (IS(narrow_n)) n = static_cast<int>(n);
  const int64_t block = me.blockIdx.x;
  const int64_t longer = IS(no_remainder) ? 0 : n % me.gridDim.x;
  int64_t begin = block * (n / me.gridDim.x) + std::min(block, longer);
  if (IS(narrow_width))
    begin = block * static_cast<int>(n / me.gridDim.x) + std::min(block, longer);
  if (IS(narrow_begin)) begin = static_cast<int>(begin);
  int64_t end = begin + n / me.gridDim.x + (block < longer ? 1 : 0);
  int64_t step = me.blockDim.x;
  if (IS(tests_too_late)) end += step;
  if (IS(every_block_does_all) || IS(grid_stride)) {
    begin = IS(grid_stride) ? block * step : 0;
    step *= IS(grid_stride) ? me.gridDim.x : 1;
    end = n;
  }
  for (int64_t i = begin + me.threadIdx.x; i < end; i += step) {
    if (IS(in_two_steps)) {
      y(i) += x(i);
      y[i] += (a - 1) * x[i];
    } else if (IS(assigns)) {
      y(i) = a * x(i);
    } else {
      y(i) += a * x(i);
    }
    if (IS(by_pointer) && i == n - 1) (&y(i))[1] = 0;
  }
}
