#include "kernels/stencil.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::stencil {
namespace {

// begin: one-source
// A plane is seen as one long line of points, in which the neighbours in y lie nx apart. A team
// takes a strip of that line and climbs through some planes, so it meets each point again while
// that is still near: in a GPU's registers, or a CPU's cache.
constexpr int threads = per_space(8, 1);
constexpr int lanes = per_space(32, 1);
constexpr int strip = per_space(2048, 16384);  // points
constexpr int climb = per_space(4, 32);        // planes for each team
constexpr int column = per_space(4, 1);        // planes that a lane does at once

// Updates point i of `column` planes, from z up. All the loads come before the first store.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void diffuse(const kernels::Stencil<T>& s, const View<const T**>& in,
                                         const View<T**>& out, Index z, Index i) {
  const auto plane = [&](int k) { return Kokkos::min(z + k, s.nz - 1); };
  T centre[column + 2];
  T around[column];
  for (int k = -1; k <= column; ++k) centre[k + 1] = in(plane(k), i);
  for (int k = 0; k < column; ++k) {
    const Index p = plane(k);
    around[k] = in(p, i - 1) + in(p, i + 1) + in(p, i - s.nx) + in(p, i + s.nx);
  }
  for (int k = 0; k < column; ++k) {
    if (k > 0 && z + k >= s.nz - 1) break;
    out(z + k, i) = s.own * centre[k + 1] + s.other * (around[k] + centre[k] + centre[k + 2]);
  }
}

template <class T>
void one_source(kernels::Stencil<T> given) {
  const Index points = given.nx * given.ny;
  const View<const T**> in(given.in, given.nz, points);
  const View<T**> out(given.out, given.nz, points);
  const Index strips = divide_up(points, strip);
  const Index layers = given.nz > 2 ? divide_up(given.nz - 2, climb) : std::min<Index>(given.nz, 1);

  const auto policy = teams<Resident<1024, threads * lanes>>(strips * layers, threads, lanes);
  Kokkos::parallel_for(
      label(), policy, KOKKOS_LAMBDA(const Team& team) {
        const kernels::Stencil<T> s = given;  // a copy, which the stores cannot change
        const Index first = team.league_rank() % strips * strip;
        const Index end = Kokkos::min(first + strip, points);
        const Index bottom = 1 + team.league_rank() / strips * climb;
        const Index top = Kokkos::min(bottom + climb, s.nz - 1);
        // The strip, less what lies in the plane's first and last rows.
        const Index inner = Kokkos::min(Kokkos::max(first, s.nx), end);
        const Index inner_end = Kokkos::max(Kokkos::min(end, points - s.nx), inner);
        const Index first_row = first / s.nx;
        const Index last_row = end / s.nx;

        // A point on a face is copied.
        const auto copy = [&](Index z, Index from, Index to) {
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, from, to),
                               [&](Index i) { out(z, i) = in(z, i); });
        };
        if (bottom == 1) copy(0, first, end);
        if (top == s.nz - 1 && top > 0) copy(top, first, end);

        for (Index z = bottom; z < top; z += column) {
          const Index above = Kokkos::min(z + column, top);
          for (Index p = z; p < above; ++p) {
            copy(p, first, inner);
            copy(p, inner_end, end);
          }
          // This loop has no tests, so that it can be vectorised. It gets the rows' ends wrong...
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, inner, inner_end),
                               [&](Index i) { diffuse(s, in, out, z, i); });
          team.team_barrier();
          // ...and this one puts them right.
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, z, above), [&](Index p) {
            const auto rows = Kokkos::ThreadVectorRange(team, first_row, last_row + 1);
            Kokkos::parallel_for(rows, [&](Index row) {
              const Index i = row * s.nx;
              if (i >= inner && i < inner_end) out(p, i) = in(p, i);
              if (i > inner && i <= inner_end && s.nx > 1) out(p, i - 1) = in(p, i - 1);
            });
          });
        }
      });
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "A team climbs a strip of the planes, and reuses each point along z",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::stencil
