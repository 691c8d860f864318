#include "kernels/histogram.hpp"

#include <algorithm>

#include "common/histogram_words.hpp"
#include "cuda/device.hpp"
#include "cuda/launch.hpp"

namespace launchlab::cuda {
namespace {

using kernels::bins;
using kernels::Histogram;

// begin: atomic
__global__ void in_global_memory(Histogram h) {
  const Index k = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  for (Index i = k; i < h.n; i += Index{gridDim.x} * blockDim.x) {
    atomicAdd(&h.counts[h.bytes[i]], 1U);
  }
}
// end: atomic

// begin: shared
__global__ void in_shared_memory(Histogram h) {
  __shared__ unsigned counts[bins];
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) counts[bin] = 0;
  __syncthreads();
  const Index k = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  for (Index i = k; i < h.n; i += Index{gridDim.x} * blockDim.x) atomicAdd(&counts[h.bytes[i]], 1U);
  __syncthreads();
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) atomicAdd(&h.counts[bin], counts[bin]);
}
// end: shared

// begin: tuned
// Each lane counts in its own bank: see common/histogram_words.hpp.
__global__ void __launch_bounds__(1024) in_own_bank(Histogram h) {
  using common::lanes;
  __shared__ common::LaneCounts counts;
  const auto clear = [&] {
    for (int i = threadIdx.x; i < bins * lanes; i += blockDim.x) counts[i / lanes][i % lanes] = 0;
    __syncthreads();
  };
  const auto count = [&](unsigned byte) { atomicAdd(&counts[byte][threadIdx.x % lanes], 1U); };
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  common::count_share<2>(h, k, gridDim.x * blockDim.x, clear, count);
  __syncthreads();

  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) {
    atomicAdd(&h.counts[bin], common::total_of(counts, bin));
  }
}
// end: tuned

// begin: atomic, shared, tuned
template <auto kernel>
void launch(Histogram h, Parameters chosen) {
  check(cudaMemsetAsync(h.counts, 0, bins * sizeof(unsigned)), "to clear the counts");
  kernel<<<blocks_for(chosen.blocks, 1), block_of(chosen.threads)>>>(h);
}
// end: atomic, shared, tuned

// begin: tuned
// Each block must clear its counts and add them up, so there are no more than can run at once.
void tuned(Histogram h, Parameters chosen) {
  chosen.blocks = std::min(Index{2} * device().units(), divide_up(h.n, 64 * chosen.threads));
  launch<in_own_bank>(h, chosen);
}
// end: tuned

std::vector<Variant> variants() {
  const std::vector<Parameter> filling{{"blocks", Parameters::filling}, {"threads", 256}};
  return {
      {.name = "atomic",
       .lesson = "Every thread adds to the same 256 counts, and they queue for them",
       .run = launch<in_global_memory>,
       .parameters = filling},
      {.name = "shared",
       .lesson = "Each block counts in shared memory, and adds its counts once",
       .run = launch<in_shared_memory>,
       .parameters = filling},
      {.name = "tuned",
       .lesson = "16-byte loads, and a copy of the counts in each bank",
       .run = tuned,
       .parameters = {{"threads", 1024}}},
  };
}

const VariantRegistration registration("cuda", variants());

}  // namespace
}  // namespace launchlab::cuda
