#include "kernels/saxpy.hpp"

#include "kernels/array.hpp"
#include "kernels/problem.hpp"

namespace launchlab::kernels {
namespace {

template <class T>
class SaxpyProblem final : public Problem {
 public:
  SaxpyProblem(measure::Device& device, const Size& size)
      : n_(size.elements()), x_(device, "x", n_), y_(device, "y", n_) {}

  std::any arguments() override { return head(n_); }
  std::any head(Index count) override { return Saxpy<T>{count, a, x_.data(), y_.data()}; }
  std::size_t bytes() const override { return 3 * x_.bytes(); }
  CopySpan copy_span() override { return {y_.data(), x_.data(), x_.bytes()}; }

  void load(Inputs /*inputs*/) override { x_.fill(x_at); }
  void reset() override { y_.fill(y_at); }

  std::string verify() const override {
    const auto expected_at = [](Index i) {
      const auto value = Precise<T>{y_at(i)} + Precise<T>{a} * x_at(i);
      // Two roundings of half a unit each, on terms of one sign.
      return Expected<T>{value, epsilon<T> * value};
    };
    return first_complaint({y_.check(expected_at), x_.check_guards()});
  }

 private:
  static constexpr T a = static_cast<T>(0.7);
  static constexpr auto x_at = [](Index i) { return real_input<T>(1, i); };
  static constexpr auto y_at = [](Index i) { return real_input<T>(2, i); };

  Index n_;
  Array<T> x_;
  Array<T> y_;
};

}  // namespace

Kernel saxpy() {
  return {.name = "saxpy",
          .summary = "y += a * x",
          .unit = "element",
          .dimensions = 1,
          .make_float = make<SaxpyProblem<float>>,
          .make_double = make<SaxpyProblem<double>>,
          .footprint = two_arrays};
}

}  // namespace launchlab::kernels
