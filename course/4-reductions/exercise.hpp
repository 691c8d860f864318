// Exercise 4. Return the variance of x: the mean of (x(i) - mean)^2, or 0 if x is empty.
//
// This version has a race, rounds to float, and uses a formula that cancels. Rewrite it with
// Kokkos::parallel_reduce, accurately enough that ten digits are right.
//
//   scripts/check-exercise 4
#include "course.hpp"

inline double answer(Array<const float> x) {
  const int n = x.extent_int(0);
  const Kokkos::View<float[2]> sums("sums");
  Kokkos::parallel_for(
      "variance", n, KOKKOS_LAMBDA(int i) {
        sums(0) += x(i);
        sums(1) += x(i) * x(i);
      });
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sums);
  const double mean = double{on_host(0)} / n;
  return double{on_host(1)} / n - mean * mean;
}
