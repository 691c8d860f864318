#include "kernels/dot.hpp"

#include "openmp/ladder.hpp"

// Every sum is kept in double: a long float sum stops growing once its terms fall below its last
// digit.
namespace launchlab::openmp {
namespace {

using kernels::Dot;

// begin: reduction
template <class T>
void reduction(Dot<T> d, Knobs /*knobs*/) {
  double sum = 0;
#pragma omp parallel for schedule(static) firstprivate(d) reduction(+ : sum)
  for (Index i = 0; i < d.n; ++i) sum += d.x[i] * d.y[i];
  *d.result = sum;
}
// end: reduction

// begin: tuned
// A compiler may not reorder a sum unless told to, and so cannot vectorise it.
template <class T>
void tuned(Dot<T> d, Knobs /*knobs*/) {
  double sum = 0;
#pragma omp parallel for simd schedule(simd : static) simdlen(16) firstprivate(d) reduction(+ : sum)
  for (Index i = 0; i < d.n; ++i) sum += d.x[i] * d.y[i];
  *d.result = sum;
}
// end: tuned

template <class T>
Ladder<Dot<T>> ladder() {
  return {
      {.name = "reduction",
       .lesson = "A sum a thread; each addition waits for the one before",
       .run = reduction<T>,
       .deals = Distribution::balanced},
      {.name = "tuned", .lesson = "A sum for each vector lane", .run = tuned<T>},
  };
}

const measure::LadderRegistration registration("openmp", ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::openmp
