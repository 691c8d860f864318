#include "kernels/transpose.hpp"

#include <type_traits>

#include "common/transpose_buffer.hpp"
#include "common/transpose_tile.hpp"
#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Transpose;

// begin: idiomatic
template <class T>
void idiomatic(Transpose<T> t) {
  const auto in = default_view<const T**>(t.in, t.columns, t.rows);
  const auto out = default_view<T**>(t.out, t.rows, t.columns);
  Kokkos::parallel_for(
      label(), MDRange<Kokkos::Rank<2>>(space(), {0, 0}, {in.extent(0), in.extent(1)}),
      KOKKOS_LAMBDA(Index i, Index j) { out(j, i) = in(i, j); });
}
// end: idiomatic

// begin: tiles-4.7, tiles-5.2
template <class T>
void retiled(Transpose<T> t, Parameters chosen) {
  require_tile(chosen.tile_x, chosen.tile_y);
  const auto in = default_view<const T**>(t.in, t.columns, t.rows);
  const auto out = default_view<T**>(t.out, t.rows, t.columns);
  const MDRange<Kokkos::Rank<2>> tiles(space(), {0, 0}, {in.extent(0), in.extent(1)},
                                       {chosen.tile_x, chosen.tile_y});
  Kokkos::parallel_for(label(), tiles, KOKKOS_LAMBDA(Index i, Index j) { out(j, i) = in(i, j); });
}
// end: tiles-4.7, tiles-5.2

// begin: tiled
template <class T>
void tiled(Transpose<T> t, Parameters chosen) {
  require_tile(chosen.tile_x, chosen.tile_y);
  const View<const T**> in(t.in, t.rows, t.columns);
  const View<T**> out(t.out, t.columns, t.rows);
  const MDRange<FirstFastest<2>> tiles(space(), {0, 0}, {t.rows, t.columns},
                                       {chosen.tile_x, chosen.tile_y});
  Kokkos::parallel_for(
      label(), tiles,
      KOKKOS_LAMBDA(Index row, Index column) { out(column, row) = in(row, column); });
}
// end: tiled

// begin: scratch
// A team turns a tile round in scratch memory, so that it both reads and writes along rows.
template <class T>
void scratch(Transpose<T> t) {
  constexpr int edge = 32;
  constexpr int threads = per_space(edge, 1);  // each with as many vector lanes
  using Cells = T[edge][edge];
  const auto tiles_down = static_cast<unsigned>(divide_up(t.rows, edge));
  const auto policy = teams(divide_up(t.rows, edge) * divide_up(t.columns, edge), threads, threads);
  Kokkos::parallel_for(
      label(), with_scratch(policy, sizeof(Cells)), KOKKOS_LAMBDA(const Team& team) {
        Cells& tile = *scratch_of<Cells>(team, sizeof(Cells));
        const Index top = Index{team.league_rank() % tiles_down} * edge;
        const Index left = Index{team.league_rank() / tiles_down} * edge;
        const auto height = static_cast<int>(Kokkos::min<Index>(Index{edge}, t.rows - top));
        const auto width = static_cast<int>(Kokkos::min<Index>(Index{edge}, t.columns - left));
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, height), [&](int y) {
          const T* in = t.in + (top + y) * t.columns + left;
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, width),
                               [&](int x) { tile[y][x] = in[x]; });
        });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, width), [&](int x) {
          T* out = t.out + (left + x) * t.rows + top;
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, height),
                               [&](int y) { out[y] = tile[y][x]; });
        });
      });
}
// end: scratch

// begin: tuned
// On a GPU, the same three steps, with a padded tile of a shape that suits the matrix, and several
// cells for each thread: see common/transpose_tile.hpp.
template <class Tile, class T>
void on_a_gpu(Transpose<T> t, std::type_identity<Tile> /*which*/) {
  using Cells = typename Tile::Cells;
  const auto tiles_down = static_cast<unsigned>(Tile::count_down(t));
  const auto policy = teams<Kokkos::LaunchBounds<Tile::threads>>(Tile::count(t), Tile::threads);
  Kokkos::parallel_for(
      label(), with_scratch(policy, sizeof(Cells)), KOKKOS_LAMBDA(const Team& team) {
        Cells& cells = *scratch_of<Cells>(team, sizeof(Cells));
        const Tile tile(t, team.league_rank(), tiles_down);
        tile.load(t, team.team_rank(), cells);
        team.team_barrier();
        tile.store(t, team.team_rank(), cells);
      });
}

// On a CPU a thread passes each tile through a buffer: see common/transpose_buffer.hpp.
template <class T>
void on_a_cpu(Transpose<T> t, Parameters chosen) {
  const common::BufferedTiles<T> tiles(t, chosen.tile_x, space().concurrency());
  for_each_tile(tiles.count(), [=](Index tile) { tiles.run(tile); });
}

template <class T>
void tuned(Transpose<T> t, Parameters chosen) {
  if constexpr (on_gpu) {
    common::with_tile(t, chosen.tile_x, [&](auto which) { on_a_gpu(t, which); });
  } else {
    on_a_cpu(t, chosen);
  }
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "Default Views and policy: one of the two arrays is walked across its layout",
       .run = idiomatic<T>,
       .twin = "naive"},
#ifdef LAUNCHLAB_ON_CUDA
      with_other_tiles(retiled<T>, other_tile_2d),
#endif
      {.name = "tiled",
       .lesson = "MDRange tiles small enough for the cache to gather the scattered side",
       .run = tiled<T>,
       .parameters = {{"tile_x", per_space(8, 32)}, {"tile_y", 32}},
       .twin = per_space("naive", "tiled")},
      {.name = "scratch",
       .lesson = "A tile in team scratch, which on a GPU is shared memory",
       .run = scratch<T>,
       .twin = per_space("shared", "tiled")},
      {.name = "tuned",
       .lesson = "On a GPU, a padded tile that fits the matrix; on a CPU, a large one in cache",
       .run = tuned<T>,
       .parameters = {{"tile_x", per_space(64, 512)}}},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos
