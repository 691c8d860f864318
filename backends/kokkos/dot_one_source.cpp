#include "kernels/dot.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::dot {
namespace {

// begin: one-source
// A task is a run of the vectors. Neighbouring GPU threads must read neighbouring memory, so there
// a run is one wide load. A CPU wants a long run, and many sums to add to at once: a compiler may
// not reorder one sum, but it can put separate ones in the lanes of its vectors.
template <class T>
constexpr int width = per_space<int>(16 / sizeof(T), 1);  // of a load
constexpr int ways = per_space(1, 64);                    // sums, which each take a load in a turn
constexpr int run = per_space(1, 256);                    // turns

template <class T>
void one_source(kernels::Dot<T> d) {
  const View<const T*> x(d.x, d.n);
  const View<const T*> y(d.y, d.n);
  const auto wide_x = wide_view<width<T>>(d.x, d.n);
  const auto wide_y = wide_view<width<T>>(d.y, d.n);
  const Index turns = d.n / width<T> / ways;
  const Index runs = divide_up(turns, run);

  // A CPU's threads take tasks as they come free, so that a slow one holds nobody up.
  const Range<Kokkos::Schedule<Kokkos::Dynamic>> tasks(space(), 0, runs + 1, Kokkos::ChunkSize(4));

  // The total is a double: a long float sum stops growing once its terms fall below its last digit.
  Kokkos::parallel_reduce(
      label(), tasks,
      KOKKOS_LAMBDA(Index r, double& total) {
        if (r == runs) {  // one more task takes what is left over
          for (Index i = turns * ways * width<T>; i < d.n; ++i) total += x(i) * y(i);
          return;
        }
        T sums[ways] = {};
        const Index end = Kokkos::min(turns, (r + 1) * run);
        for (Index turn = r * run; turn < end; ++turn) {
          for (int way = 0; way < ways; ++way) {
            auto xs = wide_x(turn * ways + way);
            auto ys = wide_y(turn * ways + way);
            for (int i = 0; i < width<T>; ++i) sums[way] += xs[i] * ys[i];
          }
        }
        for (const T sum : sums) total += sum;
      },
      *d.result);
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "A reduction over runs of wide elements, with a sum for each lane",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::dot
