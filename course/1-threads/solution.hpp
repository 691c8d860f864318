#include "course.hpp"

KOKKOS_INLINE_FUNCTION void answer(const Thread& me, int64_t n, const Tasks& do_task) {
  // A block holds at most 1024 threads, so these two fit in 32 bits.
  const unsigned block_size = me.blockDim.x * me.blockDim.y * me.blockDim.z;
  const unsigned thread =
      me.threadIdx.x + me.blockDim.x * (me.threadIdx.y + me.blockDim.y * me.threadIdx.z);

  // A grid's products may not, so one factor is widened before each multiplication.
  const int64_t blocks = int64_t{me.gridDim.x} * me.gridDim.y * me.gridDim.z;
  const int64_t block =
      me.blockIdx.x + me.gridDim.x * (me.blockIdx.y + int64_t{me.gridDim.y} * me.blockIdx.z);

  const int64_t k = thread + block_size * block;
  for (int64_t task = k; task < n; task += blocks * block_size) do_task(task);
}
