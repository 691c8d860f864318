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
struct Span {
  Index first;
  Index end;

  // The part that lies on no face of a grid n long.
  KOKKOS_FUNCTION Span inner(Index n) const {
    return {Kokkos::max<Index>(first, 1), Kokkos::min(end, n - 1)};
  }
};

// Climbs a column of inner points, keeping those below, at and above in registers.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void climb(const Stencil<T>& s, const T* KOKKOS_RESTRICT in,
                                       T* KOKKOS_RESTRICT out, int height) {
  const Index plane = s.nx * s.ny;
  T below = in[-plane];
  T centre = in[0];
  for (int k = 0; k < height; ++k, in += plane, out += plane) {
    const T above = in[plane];
    *out = s.own * centre + s.other * (in[-1] + in[1] + in[-s.nx] + in[s.nx] + below + above);
    below = centre;
    centre = above;
  }
}

// Copies the points of one slice that lie on a face.
template <class T>
KOKKOS_INLINE_FUNCTION void copy_faces(const Team& team, const Stencil<T>& s, Span xs, Index y,
                                       Span zs) {
  const auto copy = [&](Index x, Index z) {
    s.out[(z * s.ny + y) * s.nx + x] = s.in[(z * s.ny + y) * s.nx + x];
  };
  Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, zs.first, zs.end), [&](Index z) {
    if (xs.first == 0) copy(0, z);
    if (xs.end == s.nx) copy(s.nx - 1, z);
  });
  const Span inner = xs.inner(s.nx);
  for (Index z = zs.first; z < zs.end; ++z) {
    if (y > 0 && y < s.ny - 1 && z > 0 && z < s.nz - 1) continue;
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, inner.first, inner.end),
                         [&](Index x) { copy(x, z); });
  }
}

// One thread's slice of a tile; its vector lanes run along x. With the faces kept apart, the loop
// over the inner points has no branch.
template <class T>
KOKKOS_INLINE_FUNCTION void update_slice(const Team& team, const Stencil<T>& s, Span xs, Index y,
                                         Span zs) {
  const Span across = xs.inner(s.nx);
  const Span up = zs.inner(s.nz);
  const bool inner_y = y > 0 && y < s.ny - 1;
  if (inner_y && up.first < up.end) {
    const Index row = (up.first * s.ny + y) * s.nx;
    const int height = per_space(static_cast<int>(up.end - up.first), 1);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, across.first, across.end),
                         [=](Index x) { climb(s, s.in + row + x, s.out + row + x, height); });
  }
  if (!inner_y || xs.first == 0 || xs.end == s.nx || zs.first == 0 || zs.end == s.nz) {
    copy_faces(team, s, xs, y, zs);
  }
}

// A team takes a tile. A GPU's thread climbs the whole height at once; a CPU's goes plane by plane,
// and finds the planes below still in its cache.
template <class T>
void tuned(Stencil<T> s, Knobs knobs) {
  const Index tiles_x = divide_up(s.nx, knobs.tile_x);
  const Index tiles_y = divide_up(s.ny, knobs.tile_y);
  const Teams policy = teams(tiles_x * tiles_y * divide_up(s.nz, knobs.tile_z),
                             per_space<Index>(knobs.tile_y, 1), per_space(32, 1));
  Kokkos::parallel_for(
      "stencil", policy, KOKKOS_LAMBDA(const Team& team) {
        const auto span = [](unsigned tile, Index edge, Index n) {
          return Span{tile * edge, Kokkos::min(n, tile * edge + edge)};
        };
        const unsigned tile = team.league_rank();
        const unsigned row = tile / static_cast<unsigned>(tiles_x);
        const unsigned layer = row / static_cast<unsigned>(tiles_y);
        const Span xs = span(tile - row * tiles_x, knobs.tile_x, s.nx);
        const Span ys = span(row - layer * tiles_y, knobs.tile_y, s.ny);
        const Span zs = span(layer, knobs.tile_z, s.nz);
        for (Index z = zs.first; z < zs.end; z = per_space(zs.end, z + 1)) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, ys.first, ys.end), [&](Index y) {
            update_slice(team, s, xs, y, {z, per_space(zs.end, z + 1)});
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
