#include "kernels/transpose.hpp"

#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Transpose;

// begin: idiomatic
template <class T>
void idiomatic(Transpose<T> t, Knobs /*knobs*/) {
  const View<const T**> in(t.in, t.rows, t.columns);
  const View<T**> out(t.out, t.columns, t.rows);
  Kokkos::parallel_for(
      "transpose", MDRange<Kokkos::Rank<2>>(space(), {0, 0}, {t.rows, t.columns}),
      KOKKOS_LAMBDA(Index row, Index column) { out(column, row) = in(row, column); });
}
// end: idiomatic

// begin: tiled
template <class T>
void tiled(Transpose<T> t, Knobs knobs) {
  require_tile(knobs.tile_x, knobs.tile_y);
  const View<const T**> in(t.in, t.rows, t.columns);
  const View<T**> out(t.out, t.columns, t.rows);
  const MDRange<FirstFastest<2>> tiles(space(), {0, 0}, {t.rows, t.columns},
                                       {knobs.tile_x, knobs.tile_y});
  Kokkos::parallel_for(
      "transpose", tiles,
      KOKKOS_LAMBDA(Index row, Index column) { out(column, row) = in(row, column); });
}
// end: tiled

// begin: scratch, tuned
// Calls body(y, x) for the cells of a tile that lie within height x width. A thread takes a strip
// of `down` x `across` cells: on a GPU a column, so that a warp covers a row, and on a CPU a row.
template <int edge, int down, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_cells(const Team& team, int height, int width, Body body) {
  constexpr int across = per_space(1, edge);
  constexpr int strips_across = edge / across;
  constexpr int step = edge / down;
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, strips_across * step), [&](int strip) {
    const int first_x = strip % strips_across * across;
    for (int k = 0; k < down; ++k) {
      const int y = strip / strips_across + k * step;
      for (int j = 0; j < across; ++j) {
        if ((height == edge || y < height) && (width == edge || first_x + j < width)) {
          body(y, first_x + j);
        }
      }
    }
  });
}

// A team turns a tile round in scratch memory, so that it both reads and writes along rows. A row
// of the tile is `padding` longer than it need be, which spreads a column over all the banks.
template <class T, int edge, int down, int padding>
void tiles(Transpose<T> t, Knobs /*knobs*/ = {}) {
  using Tile = T[edge][edge + padding];
  const auto tiles_down = static_cast<unsigned>(divide_up(t.rows, edge));
  const Teams policy =
      teams(divide_up(t.rows, edge) * divide_up(t.columns, edge), per_space(edge * edge / down, 1));
  Kokkos::parallel_for(
      "transpose", with_scratch(policy, sizeof(Tile)), KOKKOS_LAMBDA(const Team& team) {
        Tile& tile = *scratch_of<Tile>(team, sizeof(Tile));
        const Index top = Index{team.league_rank() % tiles_down} * edge;
        const Index left = Index{team.league_rank() / tiles_down} * edge;
        const T* in = t.in + top * t.columns + left;
        T* out = t.out + left * t.rows + top;
        const auto turn = [&](int height, int width) {
          for_cells<edge, down>(team, height, width,
                                [&](int y, int x) { tile[y][x] = in[y * t.columns + x]; });
          team.team_barrier();
          for_cells<edge, down>(team, width, height,
                                [&](int y, int x) { out[y * t.rows + x] = tile[x][y]; });
        };
        // A whole tile is compiled with no bounds tests.
        if (top + edge <= t.rows && left + edge <= t.columns) return turn(edge, edge);
        turn(static_cast<int>(Kokkos::min<Index>(edge, t.rows - top)),
             static_cast<int>(Kokkos::min<Index>(edge, t.columns - left)));
      });
}
// end: scratch, tuned

template <class T>
void tuned(Transpose<T> t, Knobs knobs) {
  constexpr int down = per_space(8, 1);
  if (knobs.tile_x == 16) return tiles<T, 16, down, 1>(t);
  if (knobs.tile_x == 32) return tiles<T, 32, down, 1>(t);
  if (knobs.tile_x == 64) return tiles<T, 64, down, 1>(t);
  throw InputError("the tile's edge is compiled in. Use --tile 16, 32 or 64.");
}

template <class T>
Ladder<Transpose<T>> ladder() {
  return {
      {.name = "idiomatic",
       .lesson = "A default MDRangePolicy: one of the two arrays is walked across its layout",
       .run = idiomatic<T>,
       .twin = "naive"},
      {.name = "tiled",
       .lesson = "MDRange tiles small enough for the cache to gather the scattered side",
       .run = tiled<T>,
       .knobs = {.tile_x = per_space(8, 32), .tile_y = 32},
       .twin = per_space("naive", "tiled")},
      {.name = "scratch",
       .lesson = "A tile in team scratch, which on a GPU is shared memory",
       .run = tiles<T, 32, 1, 0>,
       .twin = per_space("shared", "tuned")},
      {.name = "tuned",
       .lesson = "A larger, padded tile, and on a GPU eight loads in flight a thread",
       .run = tuned<T>,
       .knobs = {.tile_x = 64}},
  };
}

const measure::LadderRegistration registration(backend, ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::kokkos
