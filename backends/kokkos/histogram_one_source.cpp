#include "kernels/histogram.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::histogram {
namespace {

using kernels::bins;

// begin: one-source
// An increment must wait for the last one of the same count, so a team keeps several copies of the
// counts. A GPU has one for each lane of a warp, each in a bank of its own. A CPU's thread has
// several, and sends neighbouring bytes to different ones.
constexpr int threads = per_space(1024, 1);
constexpr int sets = per_space(32, 1);   // of copies; neighbouring threads use different sets
constexpr int in_set = per_space(1, 8);  // copies
constexpr int copies = sets * in_set;
constexpr int words = per_space(8, 2);              // of four bytes, which a thread loads at once
constexpr int least = per_space(1 << 16, 1 << 18);  // bytes that are worth a team
constexpr int rounds = per_space(1, 32);            // of teams, so that a slow thread can be helped
constexpr int bin_step = per_space(copies, 1);      // from one count to the next bin's
constexpr int copy_step = per_space(1, bins + 16);  // and to the next copy's

constexpr int cells = (bins - 1) * bin_step + (copies - 1) * copy_step + 1;
using Counts = Scratch<unsigned[cells]>;

void one_source(kernels::Histogram h) {
  const View<const std::uint8_t*> bytes(h.bytes, h.n);
  const auto wide = wide_view<words>(reinterpret_cast<const unsigned*>(h.bytes), h.n / 4);
  const View<unsigned*> totals(h.counts, bins);
  // In a turn, each of a team's threads makes a load. A team takes an even share of the turns.
  const Index turns = h.n / 4 / words / threads;
  const Index league = std::clamp<Index>(h.n / least, 1, rounds * teams_at_once(threads));
  const auto policy = teams<Resident<1024>>(league, threads);

  Kokkos::deep_copy(space(), totals, 0);
  Kokkos::parallel_for(
      label(), with_scratch(policy, Counts::shmem_size()), KOKKOS_LAMBDA(const Team& team) {
        const Counts counts(team.team_scratch(int{scratch_level}));
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, cells), [&](int i) { counts(i) = 0; });
        team.team_barrier();

        // An increment must be atomic if several threads share a set.
        const int me = team.team_rank();
        auto* const mine =
            reinterpret_cast<unsigned (*)[bin_step]>(&counts(me % sets * in_set * copy_step));
        const auto count = [&](unsigned byte, int copy) {
          unsigned* counter = mine[byte] + Index{copy} * copy_step;
          threads > sets ? Kokkos::atomic_add(counter, 1) : void(++*counter);
        };
        // The next turn's bytes are on their way while these are counted.
        const Index first = turns * team.league_rank() / league;
        const Index end = turns * (team.league_rank() + 1) / league;
        Wide<unsigned, words> next{};
        if (first < end) next = wide(first * threads + me);
        for (Index turn = first; turn < end; ++turn) {
          auto some = next;
          if (turn + 1 < end) next = wide((turn + 1) * threads + me);
          LAUNCHLAB_UNROLL_8
          for (int w = 0; w < words; ++w) {
            for (int b = 0; b < 4; ++b) count(some[w] >> 8 * b & 255, (4 * w + b) % in_set);
          }
        }
        if (team.league_rank() == 0) {  // what is left over
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, turns * threads * words * 4, h.n),
                               [&](Index i) { count(bytes(i), 0); });
        }
        team.team_barrier();

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int bin) {
          unsigned sum = 0;
          // Neighbouring bins start at different copies, and so in different banks.
          for (int c = 0; c < copies; ++c)
            sum += counts(bin * bin_step + (bin + c) % copies * copy_step);
          Kokkos::atomic_add(&totals(bin), sum);
        });
      });
}
// end: one-source

const VariantRegistration registration(
    backend,
    {{.name = "one-source",
      .lesson = "Several copies of the counts in team scratch, so that increments seldom meet",
      .run = one_source,
      .twin = "tuned"}});

}  // namespace
}  // namespace launchlab::kokkos::histogram
