#include "kernels/transpose.hpp"

#include <type_traits>

#include "common/transpose_tile.hpp"
#include "omp-target/launch.hpp"

namespace launchlab::omp_target {
namespace {

using kernels::Transpose;

// begin: idiomatic
// `collapse` makes one loop of the two, so neighbouring threads read along a row, and so write down
// a column.
template <class T>
void idiomatic(Transpose<T> t) {
  const Index rows = t.rows;
  const Index columns = t.columns;
  const T* in = t.in;
  T* out = t.out;
#pragma omp target teams distribute parallel for collapse(2) is_device_ptr(in, out)
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      out[column * rows + row] = in[row * columns + column];
    }
  }
}
// end: idiomatic

// begin: tuned
// A team turns a tile round: see common/transpose_tile.hpp. `cells` belongs to the team, so Clang
// puts it in shared memory. The end of the first `parallel for` is the barrier.
template <class Tile, class T>
void tiles(Transpose<T> t, std::type_identity<Tile> /*which*/) {
  const Index rows = t.rows;
  const Index columns = t.columns;
  const T* in = t.in;
  T* out = t.out;
  const int teams = teams_for(Tile::count(t), 1);
  const int tiles_down = teams_for(Tile::count_down(t), 1);
#pragma omp target teams distribute num_teams(teams) thread_limit(Tile::threads) \
    is_device_ptr(in, out)
  for (int team = 0; team < teams; ++team) {
    typename Tile::Cells cells;
    const Transpose<T> matrix{rows, columns, in, out};
#pragma omp parallel for
    for (int thread = 0; thread < Tile::threads; ++thread) {
      Tile(matrix, team, tiles_down).load(matrix, thread, cells);
    }
#pragma omp parallel for
    for (int thread = 0; thread < Tile::threads; ++thread) {
      Tile(matrix, team, tiles_down).store(matrix, thread, cells);
    }
  }
}

template <class T>
void tuned(Transpose<T> t, Parameters chosen) {
  constexpr bool may_fit = false;  // Clang's code for a FittedTile is slower than a half-empty one
  common::with_tile<may_fit>(t, chosen.tile_x, [&](auto which) { tiles(t, which); });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "Both loops collapsed into one: reads coalesce, and writes scatter",
       .run = idiomatic<T>},
      {.name = "tuned",
       .lesson = "Each team turns a padded tile round in shared memory",
       .run = tuned<T>,
       .parameters = {{"tile_x", 64}}},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::omp_target
