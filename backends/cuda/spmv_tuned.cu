#include "common/spmv_long_rows.hpp"
#include "cuda/device.hpp"
#include "cuda/launch.hpp"
#include "kernels/spmv.hpp"

namespace launchlab::cuda {
namespace {

using common::LongRows;
using kernels::Cut;
using kernels::Parts;
using kernels::Pass;
using kernels::Spmv;
using kernels::takes;

// begin: tuned
constexpr int per_thread = 7;  // products
constexpr int group = 31;      // odd, so that threads summing groups use different banks

template <class T>
__global__ void find_cuts(Spmv<T> m, Cut* cuts, Parts parts) {
  const Index part = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (part <= parts.count) cuts[part] = parts.start_of(part, m);
}

// Each block takes an even part of the matrix. It streams that part's products into shared memory,
// with no regard for rows, and then a thread sums each row from there.
template <Pass pass, class T>
__global__ void even_parts(Spmv<T> m, const Cut* cuts, T* carries) {
  extern __shared__ double memory[];
  T* products = reinterpret_cast<T*>(memory);
  T* group_sums = products + per_thread * blockDim.x;
  const Cut from = cuts[blockIdx.x];
  const Cut to = cuts[blockIdx.x + 1];
  const int count = to.entry - from.entry;

  // The matrix is read once. __ldcs tells the cache so, and it keeps x instead.
  int column[per_thread];
  T value[per_thread];
  for (int k = 0; k < per_thread; ++k) {
    const int j = threadIdx.x + k * blockDim.x;
    column[k] = j < count ? __ldcs(m.column + from.entry + j) : 0;
    value[k] = j < count && takes<pass>(m, column[k]) ? __ldcs(m.value + from.entry + j) : 0;
  }
  // A thread asks for its first row's ends now, so as not to wait for them after the barriers.
  const int thread = threadIdx.x;
  const int rows = min(to.row, m.rows - 1) - from.row + 1;
  const auto ends_of = [&](int r) {
    return int2{m.row_start[from.row + r], m.row_start[from.row + r + 1]};
  };
  int2 ends = thread < rows ? ends_of(thread) : int2{};
  for (int k = 0; k < per_thread; ++k) value[k] *= takes<pass>(m, column[k]) ? m.x[column[k]] : 0;
  for (int k = 0; k < per_thread; ++k) products[threadIdx.x + k * blockDim.x] = value[k];
  __syncthreads();

  // With these, a long row costs its thread little more than a short one.
  for (int g = threadIdx.x; g < count / group; g += blockDim.x) {
    T sum = 0;
    for (int k = 0; k < group; ++k) sum += products[g * group + k];
    group_sums[g] = sum;
  }
  __syncthreads();

  for (int r = thread; r < rows; r += blockDim.x) {
    const int row = from.row + r;
    if (r != thread) ends = ends_of(r);
    int j = max(ends.x, from.entry) - from.entry;
    const int end = min(ends.y, to.entry) - from.entry;
    T sum = 0;
    if (end - j > 2 * group) {
      for (; j % group != 0; ++j) sum += products[j];
      for (; j + group <= end; j += group) sum += group_sums[j / group];
    }
    for (; j < end; ++j) sum += products[j];
    T& result = row < to.row ? m.y[row] : carries[blockIdx.x];
    result = pass == Pass::upper ? result + sum : sum;
  }
}

// A part that stops within a row leaves its piece of that row to be added.
template <class T>
__global__ void add_carries(Spmv<T> m, const Cut* cuts, const T* carries, Index parts) {
  const Index part = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (part + 1 < parts) atomicAdd(&m.y[cuts[part + 1].row], carries[part]);
}

template <class T>
__global__ void count_jumps(Spmv<T> m, int* jumps) {
  const int count = __syncthreads_count(jumps_at(threadIdx.x, m));
  if (threadIdx.x == 0) *jumps = count;
}

// With __ldcs, x keeps about 60% of the cache.
template <class T>
bool gains_from_halves(Spmv<T> m) {
  if (!halves_fit(m, 0.6 * device().cache_bytes())) return false;
  const auto counted = device_array<int>(1);
  count_jumps<<<1, kernels::jump_samples>>>(m, counted.get());
  int jumps = 0;
  device().download(&jumps, counted.get(), sizeof(jumps));
  return kernels::is_scattered(jumps);
}

template <class T>
__global__ void find_longest(Spmv<T> m, int* longest) {
  const Index row = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row < m.rows) atomicMax(longest, m.row_start[row + 1] - m.row_start[row]);
}

template <class T>
int longest_row(Spmv<T> m) {
  const auto found = device_array<int>(1);
  int longest = 0;
  device().upload(found.get(), &longest, sizeof(longest));
  find_longest<<<blocks_for(m.rows, 256), 256>>>(m, found.get());
  device().download(&longest, found.get(), sizeof(longest));
  return longest;
}

// See common/spmv_long_rows.hpp.
template <class T>
__global__ void __launch_bounds__(LongRows::threads, 1) rows_in_step(Spmv<T> m, LongRows rows) {
  __shared__ T sums[LongRows::threads];
  rows.run(
      m, blockIdx.x, threadIdx.x, sums, [](const auto* from) { return __ldcs(from); },
      [] { __syncthreads(); });
}

template <class T>
Call tuned(Spmv<T> m, Parameters chosen) {
  const int longest = longest_row(m);
  if (LongRows::suit(m, longest, device().units())) {
    const LongRows rows(m, longest, device().units());
    return [=] { rows_in_step<<<rows.blocks, LongRows::threads>>>(m, rows); };
  }
  const dim3 block = block_of(chosen.threads);
  const Index steps = per_thread * chosen.threads;
  const std::size_t shared = (steps + steps / group) * sizeof(T);
  if (shared > 48 << 10)
    throw InputError("a block would overflow shared memory. Use fewer threads.");
  const Parts walk(m, steps, longest);
  const unsigned parts = blocks_for(walk.count, 1);
  const auto cuts = device_array<Cut>(parts + 1);
  find_cuts<<<blocks_for(parts + 1, 256), 256>>>(m, cuts.get(), walk);
  return [=, carries = device_array<T>(parts), halves = gains_from_halves(m)] {
    if (halves) {
      even_parts<Pass::lower><<<parts, block, shared>>>(m, cuts.get(), carries.get());
      even_parts<Pass::upper><<<parts, block, shared>>>(m, cuts.get(), carries.get());
    } else {
      even_parts<Pass::whole><<<parts, block, shared>>>(m, cuts.get(), carries.get());
    }
    if (walk.whole_rows) return;
    add_carries<<<blocks_for(parts, 256), 256>>>(m, cuts.get(), carries.get(), parts);
  };
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "tuned",
       .lesson = "Blocks take even parts of the non-zeros, whatever rows those fall in",
       .run = tuned<T>,
       .parameters = {{"threads", 256}}},
  };
}

const VariantRegistration floats("cuda", variants<float>());
const VariantRegistration doubles("cuda", variants<double>());

}  // namespace
}  // namespace launchlab::cuda
