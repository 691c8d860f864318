#include "course.hpp"

inline void answer(Matrix<const float> in, Matrix<float> out, int team_size) {
  constexpr int side = 64;
  const int rows = in.extent_int(0);
  const int columns = in.extent_int(1);
  const int tiles_down = (rows + side - 1) / side;
  const int tiles_across = (columns + side - 1) / side;

  // The spare column puts each element of a tile's column in a different bank of shared memory.
  Kokkos::TeamPolicy<> policy(tiles_down * tiles_across, team_size);
  policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<float**>::shmem_size(side, side + 1)));
  Kokkos::parallel_for(
      "transpose", policy, KOKKOS_LAMBDA(const Team& team) {
        const Scratch<float**> tile(team.team_scratch(0), side, side + 1);
        const int top = team.league_rank() / tiles_across * side;
        const int left = team.league_rank() % tiles_across * side;

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, side * side), [&](int i) {
          const int r = i / side;
          const int c = i % side;
          if (top + r < rows && left + c < columns) tile(r, c) = in(top + r, left + c);
        });

        // Each thread goes on to read what other threads stored.
        team.team_barrier();

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, side * side), [&](int i) {
          const int c = i / side;
          const int r = i % side;
          if (top + r < rows && left + c < columns) out(left + c, top + r) = tile(r, c);
        });
      });
}
