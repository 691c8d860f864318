#include "kernels/dot.hpp"

#include "kokkos/policies.hpp"

// Every sum is kept in double: a long float sum stops growing once its terms fall below its last
// digit.
namespace launchlab::kokkos {
namespace {

using kernels::Dot;

// begin: idiomatic
template <class T>
void idiomatic(Dot<T> d, Knobs /*knobs*/) {
  const View<const T*> x(d.x, d.n);
  const View<const T*> y(d.y, d.n);
  Kokkos::parallel_reduce(
      "dot", Range<>(space(), 0, d.n), KOKKOS_LAMBDA(Index i, double& sum) { sum += x(i) * y(i); },
      *d.result);
}
// end: idiomatic

// begin: tuned
// Each team has a contiguous region of packs. A sum for each lane lets a CPU add them as a vector,
// and not wait for one addition before the next.
template <class T>
void tuned(Dot<T> d, Knobs knobs) {
  using Wide = kernels::Pack<T, per_space(16, 64)>;
  constexpr int width = Wide::width;
  const Index packs = d.n / width;
  const Index per_team = divide_up(packs, knobs.blocks * knobs.team_size) * knobs.team_size;
  Kokkos::parallel_reduce(
      "dot", teams(knobs.blocks, knobs.team_size),
      KOKKOS_LAMBDA(const Team& team, double& sum) {
        const Index first = Kokkos::min(packs, team.league_rank() * per_team);
        const Index end = Kokkos::min(packs, first + per_team);
        double lanes[width] = {};
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), [&](Index p) {
          const Wide xs = reinterpret_cast<const Wide*>(d.x)[p];
          const Wide ys = reinterpret_cast<const Wide*>(d.y)[p];
          for (int k = 0; k < width; ++k) lanes[k] += xs.at[k] * ys.at[k];
        });
        for (const double lane : lanes) sum += lane;
        if (team.league_rank() > 0) return;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, packs * width, d.n),
                             [&](Index i) { sum += d.x[i] * d.y[i]; });
      },
      *d.result);
}
// end: tuned

template <class T>
Ladder<Dot<T>> ladder() {
  return {
      {.name = "idiomatic",
       .lesson = "parallel_reduce builds the tree; a double accumulator keeps it accurate",
       .run = idiomatic<T>,
       .twin = per_space("tree", "reduction"),
       .deals = per_space(Distribution::one_per_thread, Distribution::balanced)},
      {.name = "tuned",
       .lesson = "Aligned packs, with a sum for each lane",
       .run = tuned<T>,
       .knobs = {.blocks = Knobs::filling, .team_size = per_space(256, 1)},
       .deals = Distribution::one_per_thread},
  };
}

const measure::LadderRegistration registration(backend, ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::kokkos
