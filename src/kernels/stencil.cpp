#include "kernels/stencil.hpp"

#include "kernels/array.hpp"
#include "kernels/problem.hpp"

namespace launchlab::kernels {
namespace {

template <class T>
class StencilProblem final : public Problem {
 public:
  StencilProblem(measure::Device& device, const Size& size)
      : nx_(size.extents[0]),
        ny_(size.extents[1]),
        nz_(size.extents[2]),
        in_(device, "in", size.elements()),
        out_(device, "out", size.elements()) {}

  std::any arguments() override {
    return Stencil<T>{nx_, ny_, nz_, own, other, in_.data(), out_.data()};
  }
  std::size_t bytes() const override { return 2 * in_.bytes(); }
  CopySpan copy_span() override { return {out_.data(), in_.data(), in_.bytes()}; }

  void load(Inputs /*inputs*/) override { in_.fill(in_at); }
  void reset() override { out_.poison(); }

  std::string verify() const override {
    return first_complaint(
        {out_.check([this](Index i) { return expected_at(i); }), in_.check_guards()});
  }

 private:
  static constexpr T own = static_cast<T>(0.4);
  static constexpr T other = static_cast<T>(0.1);
  static constexpr auto in_at = [](Index i) { return real_input<T>(1, i); };

  Expected<T> expected_at(Index i) const {
    const Index x = i % nx_;
    const Index y = i / nx_ % ny_;
    const Index z = i / nx_ / ny_;
    if (x == 0 || y == 0 || z == 0 || x == nx_ - 1 || y == ny_ - 1 || z == nz_ - 1) {
      return {in_at(i), 0};
    }
    Precise<T> neighbours = 0;
    for (const Index step : {Index{1}, nx_, nx_ * ny_}) {
      neighbours += Precise<T>{in_at(i - step)} + in_at(i + step);
    }
    const Precise<T> value = Precise<T>{own} * in_at(i) + other * neighbours;
    // At most eight roundings of half a unit each, on terms of one sign.
    return {value, 4 * epsilon<T> * value};
  }

  Index nx_;
  Index ny_;
  Index nz_;
  Array<T> in_;
  Array<T> out_;
};

}  // namespace

Kernel stencil() {
  return {.name = "stencil",
          .summary = "a 7-point step of diffusion on a grid of XxYxZ",
          .unit = "point",
          .dimensions = 3,
          .make_float = make<StencilProblem<float>>,
          .make_double = make<StencilProblem<double>>,
          .footprint = two_arrays};
}

}  // namespace launchlab::kernels
