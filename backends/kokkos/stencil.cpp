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
// Climbs the column from element i, keeping the points below, at and above in registers. Given a
// counted loop, nvcc unrolls it, and the extra registers cost a quarter of the resident threads.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void climb(const Stencil<T>& s, const T* KOKKOS_RESTRICT in,
                                       T* KOKKOS_RESTRICT out, Index i, Index z, int height,
                                       bool side) {
  const Index plane = s.nx * s.ny;
  in += i;
  out += i;
  const T* const end = in + height * plane;
  T below = in[z > 0 ? -plane : 0];
  T centre = *in;
  do {
    const bool top = z == s.nz - 1;
    const T above = in[top ? 0 : plane];
    *out = side | top | (z == 0)
               ? centre
               : s.own * centre + s.other * (in[-1] + in[1] + in[-s.nx] + in[s.nx] + below + above);
    below = centre;
    centre = above;
    ++z;
    in += plane;
    out += plane;
  } while (in != end);
}

// A strip along x. Its ends are put right afterwards, which leaves the loop free to be vectorised.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void update_strip(const Stencil<T>& s, Index x, Index y, Index z,
                                              int width, int height) {
  const Index i = (z * s.ny + y) * s.nx + x;
  const bool side = y == 0 || y == s.ny - 1 || x + width == 1 || x == s.nx - 1;
  for (int j = 0; j < width; ++j) climb(s, s.in, s.out, i + j, z, height, side);
  if (width == 1) return;
  if (x == 0) climb(s, s.in, s.out, i, z, height, true);
  if (x + width == s.nx) climb(s, s.in, s.out, i + width - 1, z, height, true);
}

// A team takes a tile. On a GPU each of its threads climbs one column. On a CPU its one thread goes
// row by row, and finds the planes below still in its cache.
template <class T>
void tuned(Stencil<T> s, Knobs knobs) {
  const Index tiles_x = divide_up(s.nx, knobs.tile_x);
  const Index tiles_y = divide_up(s.ny, knobs.tile_y);
  const Teams policy = teams(tiles_x * tiles_y * divide_up(s.nz, knobs.tile_z),
                             per_space<Index>(knobs.tile_x * knobs.tile_y, 1));
  Kokkos::parallel_for(
      "stencil", policy, KOKKOS_LAMBDA(const Team& team) {
        const auto split = [](unsigned index, Index count) {
          return Kokkos::pair<unsigned, unsigned>(index % static_cast<unsigned>(count),
                                                  index / static_cast<unsigned>(count));
        };
        const auto [tile_x, row] = split(team.league_rank(), tiles_x);
        const auto [tile_y, tile_z] = split(row, tiles_y);
        const auto [thread_x, thread_y] = split(team.team_rank(), knobs.tile_x);
        const Index x = tile_x * knobs.tile_x + thread_x;
        const Index y = tile_y * knobs.tile_y + thread_y;
        const Index z = tile_z * knobs.tile_z;
        if (x >= s.nx || y >= s.ny) return;
        const int width = per_space<Index>(1, Kokkos::min(knobs.tile_x, s.nx - x));
        const int rows = per_space<Index>(1, Kokkos::min(knobs.tile_y, s.ny - y));
        const int height = Kokkos::min(knobs.tile_z, s.nz - z);
        for (int k = 0; k < per_space(1, height); ++k) {
          for (int j = 0; j < rows; ++j)
            update_strip(s, x, y + j, z + k, width, per_space(height, 1));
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
