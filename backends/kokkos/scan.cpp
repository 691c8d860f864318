#include "kernels/scan.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <thread>

#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Scan;

// begin: idiomatic
void idiomatic(Scan s) {
  const View<const unsigned*> in(s.in, s.n);
  const View<unsigned*> out(s.out, s.n);
  Kokkos::parallel_scan(
      label(), Range<>(space(), 0, s.n), KOKKOS_LAMBDA(Index i, unsigned& sum, bool is_final) {
        sum += in(i);
        if (is_final) out(i) = sum;
      });
}
// end: idiomatic

// begin: tuned
// A team waits for earlier tiles, so they must have started. Kokkos promises no order of teams, so
// each takes the next tile as it starts. That leaves one assumption, which CUDA and OpenMP meet and
// Kokkos does not promise: a team that has started goes on running while others wait for it.
#ifdef LAUNCHLAB_ON_CUDA
using namespace kernels;

// On CUDA, a volatile access is a relaxed atomic one. Kokkos 4.7's atomic_load would do too, but is
// a compare-and-swap, and slower.
using SharedStatus = volatile Status;

struct Tile {
  Four runs[tile_warps][lane_loads * 32];
  unsigned warp_sums[tile_warps];
  unsigned seen[32];
  unsigned before;
};

// Merrill and Garland's decoupled look-back. A thread's lanes add up the earlier tiles' own sums,
// 32 at a time, until they meet a running sum.
KOKKOS_INLINE_FUNCTION unsigned look_back(const Team& team, const SharedStatus* statuses,
                                          Ticket ticket, unsigned* seen) {
  const auto lanes = Kokkos::ThreadVectorRange(team, 32);
  unsigned before = 0;
  for (int last = ticket.tile - 1, nearest = 32; nearest >= 32; last -= 32) {
    const auto read = [&](int lane, int& least) {
      Status status = ticket.running_sum(0);
      const int other = last - lane;
      while (other >= 0 && !ticket.is_known(status = statuses[other * status_spacing])) continue;
      seen[lane] = static_cast<unsigned>(status);
      if (ticket.is_running(status)) least = Kokkos::min(least, lane);
    };
    Kokkos::parallel_reduce(lanes, read, Kokkos::Min<int>(nearest));
    unsigned found = 0;
    Kokkos::parallel_reduce(
        lanes, [&](int lane, unsigned& sum) { sum += lane <= nearest ? seen[lane] : 0; }, found);
    before += found;
  }
  return before;
}

// Each of a team's threads has 32 vector lanes, and so is a warp.
Call tuned_for_gpu(Scan s) {
  const Index tiles = divide_up(s.n, tile_warps * run_length);
  // The last counts the tiles taken.
  const Kokkos::View<Status*, Space> statuses("statuses", (tiles + 1) * status_spacing);
  const auto scan_tile = KOKKOS_LAMBDA(const Team& team) {
    // Kokkos's vector operations are several times shorter if the compiler knows their length.
    KOKKOS_IF_ON_DEVICE((__builtin_assume(blockDim.x == 32); __builtin_assume(threadIdx.x < 32);))
    Tile& room = *scratch_of<Tile>(team, sizeof(Tile));
    const int warp = team.team_rank();
    Status taken = 0;
    const auto take = [&](Status& next) {
      next = Kokkos::atomic_fetch_add(&statuses(tiles * status_spacing), 1);
    };
    Kokkos::single(Kokkos::PerTeam(team), take, taken);
    const Ticket ticket(taken, static_cast<unsigned>(tiles));
    const int tile = ticket.tile;

    const Index first = (Index{tile} * tile_warps + warp) * run_length;
    const auto lanes = Kokkos::ThreadVectorRange(team, 32);
    Four* run = room.runs[warp];
    unsigned warp_sum = 0;
    Kokkos::parallel_reduce(
        lanes, [&](int lane, unsigned& sum) { sum += load_run(s, first, lane, run); }, warp_sum);
    Kokkos::single(Kokkos::PerThread(team), [&] { room.warp_sums[warp] = warp_sum; });
    team.team_barrier();

    SharedStatus* mine = &statuses(tile * status_spacing);
    unsigned own = 0;
    if (warp == 0) {
      for (const unsigned sum : room.warp_sums) own += sum;
      Kokkos::single(Kokkos::PerThread(team), [&] { *mine = ticket.own_sum(own); });
    }

    // Each warp scans its own run first, which gives the earlier tiles time to report.
    Kokkos::parallel_scan(lanes, [&](int lane, unsigned& sum, bool is_final) {
      sum = is_final ? scan_lane(run, lane, sum) : sum + sum_lane(run, lane);
    });

    if (warp == 0) {
      const unsigned before = look_back(team, statuses.data(), ticket, room.seen);
      Kokkos::single(Kokkos::PerThread(team), [&] {
        *mine = ticket.running_sum(before + own);
        room.before = before;
      });
    }
    team.team_barrier();

    unsigned before = room.before;
    for (int w = 0; w < tile_warps; ++w) before += w < warp ? room.warp_sums[w] : 0;
    Kokkos::parallel_for(lanes, [&](int lane) { store_run(s, first, lane, run, before); });
  };
  const auto policy = teams<Resident<1536, 32 * tile_warps>>(tiles, tile_warps, 32);
  return [=] { Kokkos::parallel_for(label(), with_scratch(policy, sizeof(Tile)), scan_tile); };
}
#else
// A thread sums a tile, waits for its turn to add that to the total, and then scans the tile from
// its cache.
void tuned_for_cpu(Scan s, Parameters chosen) {
  Index next = 0;
  Index summed = 0;  // the elements that are in the total
  unsigned total = 0;
  Kokkos::parallel_for(label(), Range<>(space(), 0, space().concurrency()), [&](Index /*thread*/) {
    for (Index first = 0; (first = Kokkos::atomic_fetch_add(&next, chosen.chunk)) < s.n;) {
      const Index last = std::min(first + chosen.chunk, s.n);
      const unsigned own = std::accumulate(s.in + first, s.in + last, 0U);
      while (Kokkos::atomic_load(&summed) != first) std::this_thread::yield();
      Kokkos::memory_fence();
      const unsigned before = Kokkos::atomic_fetch_add(&total, own);
      Kokkos::memory_fence();
      Kokkos::atomic_store(&summed, last);
      std::inclusive_scan(s.in + first, s.in + last, s.out + first, std::plus(), before);
    }
  });
  space().fence();
}
#endif
// end: tuned

std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "parallel_scan runs the body twice, and so reads the input twice",
       .run = idiomatic,
       .twin = "blocks"},
#ifdef LAUNCHLAB_ON_CUDA
      {.name = "tuned",
       .lesson = "One pass, in which a tile adds up the earlier tiles' sums for itself",
       .run = tuned_for_gpu},
#else
      {.name = "tuned",
       .lesson = "One pass, in tiles that stay in the cache for their second reading",
       .run = tuned_for_cpu,
       .parameters = {{"chunk", 1 << 16}}},
#endif
  };
}

const VariantRegistration registration(backend, variants());

}  // namespace
}  // namespace launchlab::kokkos
