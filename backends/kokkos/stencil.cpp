#include "kernels/stencil.hpp"

#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Stencil;

// begin: idiomatic, tiled
template <class T>
KOKKOS_INLINE_FUNCTION void update(const Stencil<T>& s, Index x, Index y, Index z) {
  const Index plane = s.nx * s.ny;
  const Index i = z * plane + y * s.nx + x;
  const T* at = s.in + i;
  const bool face = x == 0 || y == 0 || z == 0 || x == s.nx - 1 || y == s.ny - 1 || z == s.nz - 1;
  s.out[i] = face ? *at
                  : s.own * *at +
                        s.other * (at[-1] + at[1] + at[-s.nx] + at[s.nx] + at[-plane] + at[plane]);
}
// end: idiomatic, tiled

// begin: idiomatic
template <class T>
void idiomatic(Stencil<T> s, Knobs /*knobs*/) {
  Kokkos::parallel_for(
      "stencil", MDRange<Kokkos::Rank<3>>(space(), {0, 0, 0}, {s.nz, s.ny, s.nx}),
      KOKKOS_LAMBDA(Index z, Index y, Index x) { update(s, x, y, z); });
}
// end: idiomatic

// begin: tiled
template <class T>
void tiled(Stencil<T> s, Knobs knobs) {
  require_tile(knobs.tile_x, knobs.tile_y, knobs.tile_z);
  const MDRange<FirstFastest<3>> tiles(space(), {0, 0, 0}, {s.nx, s.ny, s.nz},
                                       {knobs.tile_x, knobs.tile_y, knobs.tile_z});
  Kokkos::parallel_for(
      "stencil", tiles, KOKKOS_LAMBDA(Index x, Index y, Index z) { update(s, x, y, z); });
}
// end: tiled

// begin: tuned
// Climbs a column, keeping the points below, at and above in registers.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void climb(const Stencil<T>& s, const T* KOKKOS_RESTRICT in,
                                       T* KOKKOS_RESTRICT out, Index x, Index y, Index first_z,
                                       Index end_z) {
  const bool side = x == 0 || y == 0 || x == s.nx - 1 || y == s.ny - 1;
  const Index plane = s.nx * s.ny;
  Index i = first_z * plane + y * s.nx + x;
  T below = first_z > 0 ? in[i - plane] : 0;
  T centre = in[i];
  for (Index z = first_z; z < end_z; ++z, i += plane) {
    const T above = z + 1 < s.nz ? in[i + plane] : 0;
    out[i] = side || z == 0 || z == s.nz - 1
                 ? centre
                 : s.own * centre + s.other * (in[i - 1] + in[i + 1] + in[i - s.nx] + in[i + s.nx] +
                                               below + above);
    below = centre;
    centre = above;
  }
}

template <class T>
void tuned(Stencil<T> s, Knobs knobs) {
  const auto tiles_x = static_cast<unsigned>(divide_up(s.nx, knobs.tile_x));
  const auto tiles_y = static_cast<unsigned>(divide_up(s.ny, knobs.tile_y));
  const Index league =
      divide_up(s.nx, knobs.tile_x) * divide_up(s.ny, knobs.tile_y) * divide_up(s.nz, knobs.tile_z);
  const Index depth = per_space<Index>(knobs.tile_z, 1);
  Kokkos::parallel_for(
      "stencil", teams(league, per_space<Index>(knobs.tile_y, 1), per_space(32, 1)),
      KOKKOS_LAMBDA(const Team& team) {
        const unsigned tile = team.league_rank();
        const Index x0 = tile % tiles_x * knobs.tile_x;
        const Index y0 = tile / tiles_x % tiles_y * knobs.tile_y;
        const Index z0 = tile / tiles_x / tiles_y * knobs.tile_z;
        const Index x1 = Kokkos::min(s.nx, x0 + knobs.tile_x);
        const Index y1 = Kokkos::min(s.ny, y0 + knobs.tile_y);
        const Index z1 = Kokkos::min(s.nz, z0 + knobs.tile_z);
        for (Index z = z0; z < z1; z += depth) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, y0, y1), [&](Index y) {
            Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, x0, x1), [&](Index x) {
              climb(s, s.in, s.out, x, y, z, per_space(z1, z + 1));
            });
          });
        }
      });
}
// end: tuned

template <class T>
Ladder<Stencil<T>> ladder() {
  return {
      {.name = "idiomatic",
       .lesson = "A default MDRangePolicy, whose order may not match the array's",
       .run = idiomatic<T>,
       .twin = "naive"},
      {.name = "tiled",
       .lesson = "The policy runs the way memory does, in tiles long in x",
       .run = tiled<T>,
       .knobs = {.tile_x = per_space(32, 512),
                 .tile_y = per_space(4, 16),
                 .tile_z = per_space(2, 16)},
       .twin = "naive"},
      {.name = "tuned",
       .lesson = "Reuse along z: from registers on a GPU, from cache on a CPU",
       .run = tuned<T>,
       .knobs = {.tile_x = per_space(32, 1024),
                 .tile_y = per_space(8, 32),
                 .tile_z = per_space(8, 64)}},
  };
}

const measure::LadderRegistration registration(backend, ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::kokkos
