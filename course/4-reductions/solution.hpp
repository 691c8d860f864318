#include "course.hpp"

inline double answer(Array<const float> x) {
  const int n = x.extent_int(0);
  if (n == 0) return 0;

  double sum = 0;
  Kokkos::parallel_reduce(
      "mean", n, KOKKOS_LAMBDA(int i, double& partial) { partial += x(i); }, sum);
  const double mean = sum / n;

  // A second pass: subtracting before squaring keeps the digits in which the values differ.
  double squares = 0;
  Kokkos::parallel_reduce(
      "squares", n,
      KOKKOS_LAMBDA(int i, double& partial) {
        const double deviation = x(i) - mean;
        partial += deviation * deviation;
      },
      squares);
  return squares / n;
}
