#include "course.hpp"

inline void answer(Matrix<const float> in, Matrix<float> out, int team_size) {
  const int columns = in.extent_int(1);
  Kokkos::parallel_for(
      "centre_rows", Kokkos::TeamPolicy<>(in.extent_int(0), team_size),
      KOKKOS_LAMBDA(const Team& team) {
        const int r = team.league_rank();

        // This stands for the shared array, the tree and all of their barriers.
        float sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, columns),
            [&](int c, float& partial) { partial += in(r, c); }, sum);

        const float mean = sum / static_cast<float>(columns);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, columns),
                             [&](int c) { out(r, c) = in(r, c) - mean; });
      });
}
