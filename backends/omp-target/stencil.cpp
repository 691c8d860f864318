#include "kernels/stencil.hpp"

#include <omp.h>

#include <type_traits>

#include "common/stencil_columns.hpp"
#include "omp-target/launch.hpp"

namespace launchlab::omp_target {
namespace {

using kernels::Stencil;

// begin: idiomatic
// `collapse` makes one loop of the three, so neighbouring threads have neighbouring points in x.
template <class T>
void idiomatic(Stencil<T> s) {
  const Index nx = s.nx;
  const Index ny = s.ny;
  const Index nz = s.nz;
  const Index plane = nx * ny;
  const T own = s.own;
  const T other = s.other;
  const T* in = s.in;
  T* out = s.out;
#pragma omp target teams distribute parallel for collapse(3) is_device_ptr(in, out)
  for (Index z = 0; z < nz; ++z) {
    for (Index y = 0; y < ny; ++y) {
      for (Index x = 0; x < nx; ++x) {
        const Index i = z * plane + y * nx + x;
        const T* at = in + i;
        T next = *at;
        if (x > 0 && y > 0 && z > 0 && x < nx - 1 && y < ny - 1 && z < nz - 1) {
          next = own * next + other * (at[-1] + at[1] + at[-nx] + at[nx] + at[-plane] + at[plane]);
        }
        out[i] = next;
      }
    }
  }
}
// end: idiomatic

// begin: tuned
// A team takes a tile, and each thread climbs a column: see common/stencil_columns.hpp.
template <class Columns, class T>
void columns(Stencil<T> s, Parameters chosen, std::type_identity<Columns> /*which*/) {
  const unsigned threads = team_of(chosen.tile_x, chosen.tile_y);
  const Columns tiles(s, chosen);
  if (tiles.count == 0) return;
  const int teams = teams_for(tiles.count, 1);
  const Index nx = s.nx;
  const Index ny = s.ny;
  const Index nz = s.nz;
  const T own = s.own;
  const T other = s.other;
  const T* in = s.in;
  T* out = s.out;
  // Each loop runs once if the launch gets all the teams and threads that it asks for.
#pragma omp target teams num_teams(teams) thread_limit(threads) firstprivate(tiles) \
    is_device_ptr(in, out)
#pragma omp parallel
  for (int team = omp_get_team_num(); team < teams; team += omp_get_num_teams()) {
    for (unsigned thread = omp_get_thread_num(); thread < threads;
         thread += omp_get_num_threads()) {
      const Stencil<T> grid{nx, ny, nz, own, other, in, out};
      tiles.run(grid, team, thread % tiles.across, thread / tiles.across);
    }
  }
}

template <class T>
void tuned(Stencil<T> s, Parameters chosen) {
  common::with_columns(s, chosen, [&](auto which) { columns(s, chosen, which); });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "The three loops collapsed into one, a point at a time",
       .run = idiomatic<T>},
      {.name = "tuned",
       .lesson = "A thread climbs a column, keeping its last points in registers",
       .run = tuned<T>,
       .parameters = {{"tile_x", 32}, {"tile_y", 8}, {"tile_z", 6}}},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::omp_target
