#include "kernels/dot.hpp"

#include <algorithm>

#include "kernels/array.hpp"
#include "kernels/problem.hpp"

namespace launchlab::kernels {
namespace {

template <class T>
class DotProblem final : public Problem {
 public:
  DotProblem(measure::Device& device, const Size& size)
      : n_(size.elements()), x_(device, "x", n_), y_(device, "y", n_) {}

  std::any arguments() override { return head(n_); }
  std::any head(Index count) override { return Dot<T>{count, x_.data(), y_.data(), &result_}; }
  std::size_t bytes() const override { return 2 * x_.bytes(); }
  CopySpan copy_span() override { return {y_.data(), x_.data(), x_.bytes()}; }
  std::vector<Inputs> input_sets() const override { return {Inputs::whole, Inputs::real}; }

  void load(Inputs inputs) override {
    x_.fill([inputs](Index i) { return input<T>(inputs, 1, i); });
    y_.fill([inputs](Index i) { return input<T>(inputs, 2, i); });
    const Precise<T> sum = reference(inputs);
    expected_ = {sum, inputs == Inputs::whole ? 0 : relative_bound() * sum};
  }

  void reset() override { result_ = std::numeric_limits<double>::quiet_NaN(); }

  std::string verify() const override {
    if (!expected_.admits(result_)) return expected_.complaint("the sum", result_);
    return first_complaint({x_.check_guards(), y_.check_guards()});
  }

 private:
  // Summed in blocks, so that the reference's own error stays far below the bound.
  Precise<T> reference(Inputs inputs) const {
    constexpr Index block = 4096;
    long double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (Index first = 0; first < n_; first += block) {
      Precise<T> part = 0;
      for (Index i = first; i < std::min(first + block, n_); ++i) {
        part += Precise<T>{input<T>(inputs, 1, i)} * input<T>(inputs, 2, i);
      }
      sum += part;
    }
    return static_cast<Precise<T>>(sum);
  }

  // What a tree of sums in T may lose, and what a running sum in double may. A running sum in
  // float is outside it, as it should be.
  Precise<T> relative_bound() const {
    const double n = std::max(1.0, static_cast<double>(n_));
    return epsilon<T> * (8 + 2 * std::log2(n)) +
           4 * std::numeric_limits<double>::epsilon() * std::sqrt(n);
  }

  Index n_;
  Array<T> x_;
  Array<T> y_;
  Expected<T> expected_;
  double result_ = 0;
};

}  // namespace

Kernel dot() {
  return {.name = "dot",
          .summary = "the sum of x[i] * y[i]",
          .unit = "element",
          .dimensions = 1,
          .make_float = make<DotProblem<float>>,
          .make_double = make<DotProblem<double>>,
          .footprint = two_arrays};
}

}  // namespace launchlab::kernels
