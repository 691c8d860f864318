// pass plain
// pass counts_passes
// fail stride_without_z: task 504 was done 2 times
// fail x_only: tasks 10 to 46 were never done
// fail narrow_step: overflowed 32 bits
// fail narrow_task: overflowed 32 bits
// fail narrow_block: overflowed 32 bits
// fail inclusive: task 96 is out of bounds
// fail thread_0_does_all: gives it to K = 1
// fail chunks: but grid-stride gives it to
// fail stuck: in a loop that never ends
#include "../tests/course/answers/slip.hpp"
#include "course.hpp"

KOKKOS_INLINE_FUNCTION void answer(const Thread& me, int64_t n, const Tasks& do_task) {
  const unsigned slip = chosen_slip();
  const auto [thread, block, size, grid] = me;
  const unsigned block_size = size.x * size.y * size.z;
  int64_t index = block.x + grid.x * (block.y + int64_t{grid.y} * block.z);
  if (IS(narrow_block)) index = block.x + grid.x * (block.y + grid.y * block.z);
  int64_t k = thread.x + size.x * (thread.y + size.y * thread.z) + block_size * index;
  int64_t step = int64_t{block_size} * grid.x * grid.y * grid.z;
  if (IS(stride_without_z)) step /= grid.z;
  if (IS(x_only)) k = thread.x + int64_t{size.x} * block.x;
  if (IS(narrow_step)) step = block_size * grid.x * grid.y * grid.z;
  if (IS(inclusive)) ++n;
  if (IS(stuck)) step = 0;
  if (IS(thread_0_does_all)) {
    n = k == 0 ? n : 0;
    step = 1;
  }
  if (IS(chunks)) {
    k *= 1 + n / step;
    n = Kokkos::min(n, k + 1 + n / step);
    step = 1;
  }
  if (IS(narrow_task)) {
    for (unsigned task = k; task < n; task += step) do_task(task);
  } else if (IS(counts_passes)) {
    for (int64_t pass = (n - k + step - 1) / step; pass-- > 0;) do_task(k + pass * step);
  } else {
    for (int64_t task = k; task < n; task += step) do_task(task);
  }
}
