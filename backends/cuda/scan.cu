#include "kernels/scan.hpp"

#include <cuda/atomic>

#include "cuda/launch.hpp"

namespace launchlab::cuda {
namespace {

using namespace kernels;

// begin: blocks
// Kogge and Stone's scan: each step adds the sum from twice as far back.
__global__ void scan_each_block(Scan s, unsigned* block_sums) {
  extern __shared__ unsigned sums[];
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  unsigned sum = i < s.n ? s.in[i] : 0;
  for (unsigned back = 1; back < blockDim.x; back *= 2) {
    sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x >= back) sum += sums[threadIdx.x - back];
    __syncthreads();
  }
  if (i < s.n) s.out[i] = sum;
  if (threadIdx.x == blockDim.x - 1) block_sums[blockIdx.x] = sum;
}

__global__ void add_earlier_blocks(Scan s, const unsigned* block_sums) {
  const Index i = (Index{blockIdx.x} + 1) * blockDim.x + threadIdx.x;
  if (i < s.n) s.out[i] += block_sums[blockIdx.x];
}

// The blocks' sums are scanned in the same way. Only the end of a launch makes blocks wait.
Call by_blocks(Scan s, Parameters chosen) {
  const dim3 block = block_of(chosen.threads);
  if (block.x < 2) throw InputError("a block of one thread adds nothing. Use --threads 2 or more.");
  const unsigned blocks = blocks_for(s.n, block.x);
  const auto sums = device_array<unsigned>(blocks);
  const Call scan_sums = blocks > 1 ? by_blocks({blocks, sums.get(), sums.get()}, chosen) : Call();
  return [=] {
    scan_each_block<<<blocks, block, block.x * sizeof(unsigned)>>>(s, sums.get());
    if (blocks == 1) return;
    scan_sums();
    add_earlier_blocks<<<blocks - 1, block>>>(s, sums.get());
  };
}
// end: blocks

// begin: chained, tuned
constexpr unsigned all_lanes = 0xFFFFFFFF;
constexpr auto relaxed = ::cuda::memory_order_relaxed;

__device__ auto status_of(Status* statuses, int tile) {
  return ::cuda::atomic_ref<Status, ::cuda::thread_scope_device>(statuses[tile * status_spacing]);
}

// The sum of `value` over this lane and those before it.
__device__ unsigned scan_warp(unsigned value) {
  for (unsigned back = 1; back < 32; back *= 2) {
    const unsigned earlier = __shfl_up_sync(all_lanes, value, back);
    if (threadIdx.x >= back) value += earlier;
  }
  return value;
}

__device__ unsigned sum_warp(unsigned value) {
  return __shfl_sync(all_lanes, scan_warp(value), 31);
}
// end: chained, tuned

// begin: chained
// Waits until the tile before knows the sum of everything up to its end.
__device__ unsigned wait_for_neighbour(Status* statuses, Ticket ticket) {
  Status status = ticket.tile == 0 ? ticket.running_sum(0) : ticket.own_sum(0);
  while (!ticket.is_running(status)) status = status_of(statuses, ticket.tile - 1).load(relaxed);
  return static_cast<unsigned>(status);
}
// end: chained

// begin: tuned
// Merrill and Garland's decoupled look-back. A warp adds up the earlier tiles' own sums, 32 at a
// time, until it meets a running sum.
__device__ unsigned look_back(Status* statuses, Ticket ticket) {
  unsigned sum = 0;
  for (int other = ticket.tile - 1 - threadIdx.x;; other -= 32) {
    Status status = ticket.running_sum(0);
    while (other >= 0 && !ticket.is_known(status = status_of(statuses, other).load(relaxed)))
      continue;
    // The first lane with a running sum; if there is none, this wraps round to a large number.
    const unsigned nearest = __ffs(__ballot_sync(all_lanes, ticket.is_running(status))) - 1;
    if (threadIdx.x <= nearest) sum += static_cast<unsigned>(status);
    if (nearest < 32) return sum_warp(sum);
  }
}
// end: tuned

// begin: chained, tuned
// A block waits for earlier tiles, so they must have started. CUDA promises no order of blocks, so
// each takes the next tile as it starts. That leaves one assumption: a block that has started goes
// on running while others wait for it. With 40 registers, a multiprocessor holds six.
template <auto sum_before>
__global__ void __maxnreg__(40) single_pass(Scan s, Status* statuses) {
  __shared__ Four runs[tile_warps][lane_loads * 32];
  __shared__ unsigned warp_sums[tile_warps];
  __shared__ unsigned before_tile;
  __shared__ Status taken;
  const int lane = threadIdx.x;
  const int warp = threadIdx.y;
  if (lane == 0 && warp == 0) taken = status_of(statuses, gridDim.x).fetch_add(1, relaxed);
  __syncthreads();
  const Ticket ticket(taken, gridDim.x);
  const int tile = ticket.tile;

  const Index first = (Index{tile} * tile_warps + warp) * run_length;
  const unsigned sum = sum_warp(load_run(s, first, lane, runs[warp]));
  if (lane == 0) warp_sums[warp] = sum;
  __syncthreads();

  const unsigned own = sum_warp(lane < tile_warps ? warp_sums[lane] : 0);
  if (lane == 0 && warp == 0) status_of(statuses, tile).store(ticket.own_sum(own), relaxed);

  // Each warp scans its own run first, which gives the earlier tiles time to report.
  const unsigned in_lane = sum_lane(runs[warp], lane);
  scan_lane(runs[warp], lane, scan_warp(in_lane) - in_lane);

  if (warp == 0) {
    const unsigned before = sum_before(statuses, ticket);
    if (lane == 0) status_of(statuses, tile).store(ticket.running_sum(before + own), relaxed);
    if (lane == 0) before_tile = before;
  }
  __syncthreads();

  store_run(s, first, lane, runs[warp], before_tile + sum_warp(lane < warp ? warp_sums[lane] : 0));
}

template <auto sum_before>
Call launch(Scan s) {
  const unsigned tiles = blocks_for(s.n, tile_warps * run_length);
  const Index words = (Index{tiles} + 1) * status_spacing;  // the last counts the tiles taken
  const auto statuses = device_array<Status>(words);
  check(cudaMemset(statuses.get(), 0, words * sizeof(Status)), "to clear the statuses");
  return [=] { single_pass<sum_before><<<tiles, dim3(32, tile_warps)>>>(s, statuses.get()); };
}
// end: chained, tuned

std::vector<Variant> variants() {
  return {
      {.name = "blocks",
       .lesson = "Scan each block, scan the blocks' sums, and add those: two passes over memory",
       .run = by_blocks,
       .parameters = {{"threads", 256}}},
      {.name = "chained",
       .lesson = "One pass, in which each tile waits for the one before",
       .run = launch<wait_for_neighbour>},
      {.name = "tuned",
       .lesson = "One pass, in which a tile adds up the earlier tiles' sums for itself",
       .run = launch<look_back>},
  };
}

const VariantRegistration registration("cuda", variants());

}  // namespace
}  // namespace launchlab::cuda
