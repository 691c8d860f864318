// Exercise 6. y = A x, for a sparse A. Row r's non-zeros are value(j), in column(j), for j from
// row_start(r) up to row_start(r + 1). With a thread a row, one long row keeps everyone waiting.
//
// Give each row to a team of team_size threads, which share its non-zeros. One thread, and only
// one, must write each y(r).
//
//   scripts/check-exercise 6
#include "course.hpp"

inline void answer(Array<const int> row_start, Array<const int> column, Array<const float> value,
                   Array<const float> x, Array<float> y, [[maybe_unused]] int team_size) {
  Kokkos::parallel_for(
      "spmv", y.extent(0), KOKKOS_LAMBDA(int r) {
        float sum = 0;
        for (int j = row_start(r); j < row_start(r + 1); ++j) sum += value(j) * x(column(j));
        y(r) = sum;
      });
}
