#include "kernels/histogram.hpp"

#include <Kokkos_ScatterView.hpp>
#include <algorithm>

#include "common/histogram_words.hpp"
#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::bins;
using kernels::Histogram;

// begin: idiomatic
// A ScatterView adds atomically on a GPU, and gives each thread a copy on a CPU.
Call idiomatic(Histogram h) {
  const Kokkos::View<const std::uint8_t*, Space> bytes(h.bytes, h.n);
  Kokkos::View<unsigned*, Space> counts(h.counts, bins);
  Kokkos::Experimental::ScatterView<unsigned*, Space::array_layout, Space> scattered(counts);
  const auto count = KOKKOS_LAMBDA(Index i) { scattered.access()(bytes(i)) += 1; };
  return [=]() mutable {
    Kokkos::deep_copy(space(), counts, 0);
    scattered.reset_except(space(), counts);
    Kokkos::parallel_for(label(), Range<>(space(), 0, h.n), count);
    Kokkos::Experimental::contribute(space(), counts, scattered);
  };
}
// end: idiomatic

// begin: tuned
#ifdef LAUNCHLAB_ON_CUDA
// Each lane counts in its own bank: see common/histogram_words.hpp. Kokkos's atomics take 64-bit
// addresses, which need more registers, so a multiprocessor has one team where CUDA has two blocks.
void tuned_for_gpu(Histogram h, Parameters chosen) {
  using common::LaneCounts;
  using common::lanes;
  const Index league = std::min<Index>(space().cuda_device_prop().multiProcessorCount,
                                       divide_up(h.n, 64 * chosen.team_size));
  const auto policy = teams<Resident<1024>>(league, chosen.team_size);
  Kokkos::deep_copy(space(), View<unsigned*>(h.counts, bins), 0);
  Kokkos::parallel_for(
      label(), with_scratch(policy, sizeof(LaneCounts)), KOKKOS_LAMBDA(const Team& team) {
        LaneCounts& counts = *scratch_of<LaneCounts>(team, sizeof(LaneCounts));
        const auto clear = [&] {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins * lanes),
                               [&](unsigned i) { counts[i / lanes][i % lanes] = 0; });
          team.team_barrier();
        };
        // The lane's part of each address is added only once.
        const unsigned lane = team.team_rank() % lanes;
        auto* mine = reinterpret_cast<unsigned (*)[lanes]>(&counts[0][lane]);
        const auto count = [&](unsigned byte) { Kokkos::atomic_add(&mine[byte][0], 1); };
        const int k = team.league_rank() * team.team_size() + team.team_rank();
        common::count_share<3>(h, k, team.league_size() * team.team_size(), clear, count);
        team.team_barrier();

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](unsigned bin) {
          Kokkos::atomic_add(&h.counts[bin], common::total_of(counts, bin));
        });
      });
}
#else
// A reduction into an array. kernels/histogram.hpp has the Tally.
struct CountPiece {
  using value_type = unsigned[];
  static constexpr Index piece = 1 << 18;
  unsigned value_count;
  Histogram h;

  void operator()(Index which, value_type counts) const {
    kernels::Tally tally;
    tally.add(h.bytes + which * piece, std::min(piece, h.n - which * piece));
    for (int bin = 0; bin < bins; ++bin) counts[bin] += tally.count(bin);
  }
};

void tuned_for_cpu(Histogram h) {
  const Range<Kokkos::Schedule<Kokkos::Dynamic>> pieces(
      space(), 0, divide_up(h.n, CountPiece::piece), Kokkos::ChunkSize(1));
  Kokkos::parallel_reduce(label(), pieces, CountPiece{bins, h}, View<unsigned*>(h.counts, bins));
}
#endif
// end: tuned

std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "A ScatterView: atomics on a GPU, and a copy for each thread on a CPU",
       .run = idiomatic,
       .twin = per_space("atomic", "reduction")},
#ifdef LAUNCHLAB_ON_CUDA
      {.name = "tuned",
       .lesson = "16-byte loads, and a copy of the counts in each bank of team scratch",
       .run = tuned_for_gpu,
       .parameters = {{"team_size", 1024}}},
#else
      {.name = "tuned",
       .lesson = "Eight tables a thread, so that equal bytes do not wait for each other",
       .run = tuned_for_cpu},
#endif
  };
}

const VariantRegistration registration(backend, variants());

}  // namespace
}  // namespace launchlab::kokkos
