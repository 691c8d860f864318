#include "kernels/stencil.hpp"

#include <type_traits>

#include "common/stencil_columns.hpp"
#include "common/stencil_strips.hpp"
#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Stencil;

// begin: idiomatic
// The Views and the policy both leave their order to Kokkos, so the two agree on every device: x is
// index i on a GPU, and index k on a CPU.
template <class T>
void idiomatic(Stencil<T> s) {
  const auto in = default_view<const T***>(s.in, s.nx, s.ny, s.nz);
  const auto out = default_view<T***>(s.out, s.nx, s.ny, s.nz);
  const auto ni = static_cast<Index>(in.extent(0));
  const auto nj = static_cast<Index>(in.extent(1));
  const auto nk = static_cast<Index>(in.extent(2));
  Kokkos::parallel_for(
      label(), MDRange<Kokkos::Rank<3>>(space(), {0, 0, 0}, {ni, nj, nk}),
      KOKKOS_LAMBDA(Index i, Index j, Index k) {
        T next = in(i, j, k);
        if (i > 0 && j > 0 && k > 0 && i < ni - 1 && j < nj - 1 && k < nk - 1) {
          next = s.own * next + s.other * (in(i - 1, j, k) + in(i + 1, j, k) + in(i, j - 1, k) +
                                           in(i, j + 1, k) + in(i, j, k - 1) + in(i, j, k + 1));
        }
        out(i, j, k) = next;
      });
}
// end: idiomatic

// begin: mismatched, tiled, tiles-4.7, tiles-5.2
template <class T>
KOKKOS_INLINE_FUNCTION void update(const Stencil<T>& s, Index x, Index y, Index z) {
  const Index plane = s.nx * s.ny;
  const Index i = z * plane + y * s.nx + x;
  const T* at = s.in + i;
  T next = *at;
  if (x > 0 && y > 0 && z > 0 && x < s.nx - 1 && y < s.ny - 1 && z < s.nz - 1) {
    next =
        s.own * next + s.other * (at[-1] + at[1] + at[-s.nx] + at[s.nx] + at[-plane] + at[plane]);
  }
  s.out[i] = next;
}
// end: mismatched, tiled, tiles-4.7, tiles-5.2

// begin: mismatched
// C's loops over z, y and x, put under a default policy. On a GPU that makes z the fastest index.
template <class T>
void mismatched(Stencil<T> s) {
  Kokkos::parallel_for(
      label(), MDRange<Kokkos::Rank<3>>(space(), {0, 0, 0}, {s.nz, s.ny, s.nx}),
      KOKKOS_LAMBDA(Index z, Index y, Index x) { update(s, x, y, z); });
}
// end: mismatched

// begin: tiled, tiles-4.7, tiles-5.2
template <class T>
void tiled(Stencil<T> s, Parameters chosen) {
  require_tile(chosen.tile_x, chosen.tile_y, chosen.tile_z);
  const MDRange<FirstFastest<3>> tiles(space(), {0, 0, 0}, {s.nx, s.ny, s.nz},
                                       {chosen.tile_x, chosen.tile_y, chosen.tile_z});
  Kokkos::parallel_for(
      label(), tiles, KOKKOS_LAMBDA(Index x, Index y, Index z) { update(s, x, y, z); });
}
// end: tiled, tiles-4.7, tiles-5.2

// begin: tuned
// On a GPU a team takes a tile, and each thread climbs a column: see common/stencil_columns.hpp.
template <class Columns, class T>
void columns(Stencil<T> s, Parameters chosen, std::type_identity<Columns> /*which*/) {
  const Columns tiles(s, chosen);
  Kokkos::parallel_for(
      label(),
      teams<Resident<Columns::resident, Columns::most_threads>>(tiles.count,
                                                                chosen.tile_x * chosen.tile_y),
      KOKKOS_LAMBDA(const Team& team) {
        const unsigned thread = team.team_rank();
        tiles.run(s, team.league_rank(), thread % tiles.across, thread / tiles.across);
      });
}

template <class T>
void on_a_gpu(Stencil<T> s, Parameters chosen) {
  common::with_columns(s, chosen, [&](auto which) { columns(s, chosen, which); });
}

// On a CPU a thread goes through its tile strip by strip: see common/stencil_strips.hpp.
template <class T>
void on_a_cpu(Stencil<T> s, Parameters chosen) {
  const common::Strips<T> strips(s, chosen, space().concurrency());
  for_each_tile(strips.count(), [=](Index tile) { strips.run(tile); });
}

template <class T>
void tuned(Stencil<T> s, Parameters chosen) {
  if constexpr (on_gpu) {
    on_a_gpu(s, chosen);
  } else {
    on_a_cpu(s, chosen);
  }
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "Default Views and a default MDRangePolicy, whose orders agree on every device",
       .run = idiomatic<T>,
       .twin = "naive"},
#ifdef LAUNCHLAB_ON_CUDA
      with_other_tiles(tiled<T>, other_tile_3d),
#endif
      {.name = "mismatched",
       .lesson = "A default MDRangePolicy over a C array: on a GPU, their orders disagree",
       .run = mismatched<T>,
       .twin = "naive"},
      {.name = "tiled",
       .lesson = "The policy runs the way memory does, in tiles long in x",
       .run = tiled<T>,
       .parameters = {{"tile_x", per_space(32, 512)},
                      {"tile_y", per_space(4, 16)},
                      {"tile_z", per_space(2, 16)}},
       .twin = "naive"},
      {.name = "tuned",
       .lesson = "Reuse along z: from registers on a GPU, from cache on a CPU",
       .run = tuned<T>,
       .parameters = {{"tile_x", per_space(32, 1024)},
                      {"tile_y", per_space(8, 32)},
                      {"tile_z", per_space(6, 64)}}},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos
