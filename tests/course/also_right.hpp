#pragma once

#include "course.hpp"

// Right answers unlike the solutions, which the checker must accept too.
namespace also_right {

inline void table_by_mdrange(Array<const float> u, Array<const float> v, Matrix<float> table) {
  using FirstFastest = Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  const Kokkos::MDRangePolicy<FirstFastest> policy(
      {0, 0}, {table.extent_int(1), table.extent_int(0)}, {32, 8});
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(int c, int r) { table(r, c) += u(r) * v(c); });
}

inline double variance_in_one_pass(Array<const float> x) {
  const int n = x.extent_int(0);
  double sum = 0;
  double squares = 0;
  Kokkos::parallel_reduce(
      n,
      KOKKOS_LAMBDA(int i, double& my_sum, double& my_squares) {
        const double shifted = double{x(i)} - x(0);
        my_sum += shifted;
        my_squares += shifted * shifted;
      },
      sum, squares);
  return n == 0 ? 0 : squares / n - sum / n * (sum / n);
}

}  // namespace also_right
