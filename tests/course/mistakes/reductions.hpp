#pragma once

#include "course.hpp"

// Wrong answers to exercises 4 and 6. Each is a right one with one slip.
namespace mistakes {

enum class Variance { float_sums, one_pass, assigns, no_test_for_empty, one_thread };

inline double variance_with(Variance slip, Array<const float> x) {
  const int n = x.extent_int(0);
  if (n == 0 && slip != Variance::no_test_for_empty) return 0;
  const int each = slip == Variance::one_thread ? n : 1;
  double moments[2] = {0, 0};
  for (int pass = 0; pass < 2; ++pass) {
    const double mean = slip == Variance::one_pass ? 0 : moments[0];
    Kokkos::parallel_reduce(
        n / each,
        KOKKOS_LAMBDA(int first, double& partial) {
          for (int i = first; i < first + each; ++i) {
            const double term = pass == 0 ? x(i) : (x(i) - mean) * (x(i) - mean);
            partial = slip == Variance::assigns ? term : partial + term;
            if (slip == Variance::float_sums) partial = static_cast<float>(partial);
          }
        },
        moments[pass]);
    if (slip == Variance::float_sums) moments[pass] = static_cast<float>(moments[pass]);
    moments[pass] /= n;
  }
  return slip == Variance::one_pass ? moments[1] - moments[0] * moments[0] : moments[1];
}

enum class Spmv { adds_into_y, no_single, private_sums, skips_empty_rows, team_of_one, no_sharing };

inline void spmv_with(Spmv slip, Array<const int> row_start, Array<const int> column,
                      Array<const float> value, Array<const float> x, Array<float> y,
                      int team_size) {
  const Kokkos::TeamPolicy<> policy(y.extent_int(0), slip == Spmv::team_of_one ? 1 : team_size);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Team& team) {
        const int r = team.league_rank();
        const auto row = Kokkos::TeamThreadRange(team, row_start(r), row_start(r + 1));
        const auto add = [&](int j, float& total) { total += value(j) * x(column(j)); };
        float sum = 0;
        if (slip == Spmv::adds_into_y) {
          Kokkos::single(Kokkos::PerTeam(team), [&] { y(r) = 0; });
          team.team_barrier();
          Kokkos::parallel_for(row, [&](int j) { add(j, y(r)); });
          return;
        }
        if (slip == Spmv::private_sums) {
          Kokkos::parallel_for(row, [&](int j) { add(j, sum); });
        } else if (slip == Spmv::no_sharing) {
          for (int j = row_start(r); j < row_start(r + 1); ++j) add(j, sum);
        } else {
          Kokkos::parallel_reduce(row, add, sum);
        }
        if (slip == Spmv::skips_empty_rows && sum == 0) return;
        if (slip == Spmv::no_single || team.team_rank() == 0) y(r) = sum;
      });
}

}  // namespace mistakes
