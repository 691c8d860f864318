// Exercise 5. out(c, r) = in(r, c), with both matrices stored row by row. Each team takes one tile
// of 64 x 64. It reads `in` along rows, but writes `out` down columns.
//
// Pass the tile through scratch memory, so that both run along rows. Keep teams of team_size
// threads. You will need:
//
//   policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<float**>::shmem_size(..., ...)));
//   const Scratch<float**> tile(team.team_scratch(0), ..., ...);
//
//   scripts/check-exercise 5
#include "course.hpp"

inline void answer(Matrix<const float> in, Matrix<float> out, int team_size) {
  constexpr int side = 64;
  const int rows = in.extent_int(0);
  const int columns = in.extent_int(1);
  const int tiles_down = (rows + side - 1) / side;
  const int tiles_across = (columns + side - 1) / side;

  Kokkos::TeamPolicy<> policy(tiles_down * tiles_across, team_size);
  Kokkos::parallel_for(
      "transpose", policy, KOKKOS_LAMBDA(const Team& team) {
        const int top = team.league_rank() / tiles_across * side;
        const int left = team.league_rank() % tiles_across * side;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, side * side), [&](int i) {
          const int r = top + i / side;
          const int c = left + i % side;
          if (r < rows && c < columns) out(c, r) = in(r, c);
        });
      });
}
