#include "kernels/transpose.hpp"

#include "kernels/array.hpp"
#include "kernels/problem.hpp"

namespace launchlab::kernels {
namespace {

template <class T>
class TransposeProblem final : public Problem {
 public:
  TransposeProblem(measure::Device& device, const Size& size)
      : rows_(size.extents[0]),
        columns_(size.extents[1]),
        in_(device, "in", size.elements()),
        out_(device, "out", size.elements()) {}

  std::any arguments() override { return Transpose<T>{rows_, columns_, in_.data(), out_.data()}; }
  std::size_t bytes() const override { return 2 * in_.bytes(); }
  CopySpan copy_span() override { return {out_.data(), in_.data(), in_.bytes()}; }

  void load(Inputs /*inputs*/) override { in_.fill(in_at); }
  void reset() override { out_.poison(); }

  std::string verify() const override {
    const auto expected_at = [this](Index i) {
      return Expected<T>{in_at(i % rows_ * columns_ + i / rows_), 0};
    };
    return first_complaint({out_.check(expected_at), in_.check_guards()});
  }

 private:
  static constexpr auto in_at = [](Index i) { return real_input<T>(1, i); };

  Index rows_;
  Index columns_;
  Array<T> in_;
  Array<T> out_;
};

}  // namespace

Kernel transpose() {
  return {.name = "transpose",
          .summary = "a matrix of ROWSxCOLUMNS, transposed into another",
          .unit = "element",
          .dimensions = 2,
          .make_float = make<TransposeProblem<float>>,
          .make_double = make<TransposeProblem<double>>,
          .footprint = two_arrays};
}

}  // namespace launchlab::kernels
