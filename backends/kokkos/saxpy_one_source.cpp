#include <launchlab/portable/parallel_for.hpp>

#include "kernels/saxpy.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::saxpy {
namespace {

// begin: one-source
// A GPU's memory stays busy only with many bytes in flight, so there a task is 16 bytes. A CPU's
// compiler puts neighbouring tasks in a vector by itself.
template <class T>
constexpr int width = per_space<int>(16 / sizeof(T), 1);

// Updates the elements from `first` on, `wide` at a time. The layer finds how best to share them
// out.
template <int wide, class T>
void update(kernels::Saxpy<T> s, Index first) {
  const auto x = wide_view<wide>(s.x, s.n);
  const auto y = wide_view<wide>(s.y, s.n);
  launchlab::parallel_for(
      label(), Range<>(space(), first / wide, s.n / wide), KOKKOS_LAMBDA(Index w) {
        auto xs = x(w);
        auto ys = y(w);
        for (int i = 0; i < wide; ++i) ys[i] += s.a * xs[i];
        y(w) = ys;
      });
}

template <class T>
void one_source(kernels::Saxpy<T> s) {
  update<width<T>>(s, 0);
  if (const Index left_over = s.n % width<T>) update<1>(s, s.n - left_over);
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "A range of wide elements keeps more bytes in flight",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::saxpy
