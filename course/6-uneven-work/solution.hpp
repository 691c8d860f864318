#include "course.hpp"

inline void answer(Array<const int> row_start, Array<const int> column, Array<const float> value,
                   Array<const float> x, Array<float> y, int team_size) {
  Kokkos::parallel_for(
      "spmv", Kokkos::TeamPolicy<>(y.extent_int(0), team_size), KOKKOS_LAMBDA(const Team& team) {
        const int r = team.league_rank();
        float sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, row_start(r), row_start(r + 1)),
            [&](int j, float& partial) { partial += value(j) * x(column(j)); }, sum);

        // Every thread of the team now holds the sum, and would otherwise store it.
        Kokkos::single(Kokkos::PerTeam(team), [&] { y(r) = sum; });
      });
}
