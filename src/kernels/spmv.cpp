#include "kernels/spmv.hpp"

#include <algorithm>

#include "kernels/array.hpp"
#include "kernels/matrix.hpp"
#include "kernels/problem.hpp"
#include "model/error.hpp"

namespace launchlab::kernels {
namespace {

template <class T>
class SpmvProblem final : public Problem {
 public:
  SpmvProblem(measure::Device& device, const Size& size)
      : matrix_(size.loaded ? size.loaded : generate_matrix(size.matrix, size.elements())),
        row_start_(device, "row_start", Index{matrix_->rows()} + 1),
        column_(device, "column", matrix_->entries()),
        value_(device, "value", matrix_->entries()),
        x_(device, "x", matrix_->columns()),
        y_(device, "y", matrix_->rows()) {
    if (size.loaded) require_range(size.matrix);
    row_start_.fill([this](Index row) { return start(row); });
    column_.write([this](std::byte* host, Index first, Index last) {
      const auto& starts = matrix_->row_start();
      Index row = std::upper_bound(starts.begin(), starts.end(), first) - starts.begin() - 1;
      for (Index entry = first; entry < last; ++entry) {
        while (start(row + 1) <= entry) ++row;
        reinterpret_cast<int*>(host)[entry - first] = matrix_->column(row, entry);
      }
    });
  }

  std::any arguments() override {
    return Spmv<T>{matrix_->rows(), matrix_->columns(), matrix_->entries(), row_start_.data(),
                   column_.data(),  value_.data(),      x_.data(),          y_.data()};
  }

  std::size_t bytes() const override {
    return row_start_.bytes() + column_.bytes() + value_.bytes() + x_.bytes() + y_.bytes();
  }

  // The output is too small to show the memory's rate, so half the values go over the other half.
  CopySpan copy_span() override {
    const std::size_t half = value_.bytes() / 512 * 256;
    return {value_.start() + half, value_.start(), half};
  }

  std::vector<Inputs> input_sets() const override { return {Inputs::whole, Inputs::real}; }

  void load(Inputs inputs) override {
    inputs_ = inputs;
    value_.fill([this](Index entry) { return value_at(entry); });
    x_.fill([this](Index column) { return x_at(column); });
  }

  void reset() override { y_.poison(); }

  std::string verify() const override {
    return first_complaint({y_.check([this](Index row) { return expected_at(row); }),
                            row_start_.check_guards(), column_.check_guards(),
                            value_.check_guards(), x_.check_guards()});
  }

 private:
  int start(Index row) const { return matrix_->row_start()[static_cast<std::size_t>(row)]; }
  T x_at(Index column) const { return input<T>(inputs_, 1, column); }
  T value_at(Index entry) const {
    if (inputs_ == Inputs::whole) return whole_input<T>(2, entry);
    return static_cast<T>(matrix_->value(entry));
  }

  Expected<T> expected_at(Index row) const {
    Precise<T> sum = 0;
    Precise<T> magnitude = 0;
    for (Index entry = start(row); entry < start(row + 1); ++entry) {
      const auto term = Precise<T>{value_at(entry)} * x_at(matrix_->column(row, entry));
      sum += term;
      magnitude += std::abs(term);
    }
    if (inputs_ == Inputs::whole) return {sum, 0};
    // The worst case for a short row; for a long one, roundings that mostly cancel.
    const double length = start(row + 1) - start(row);
    const double roundings = std::min(length + 1, 8 + 2 * std::sqrt(length));
    return {sum, roundings * epsilon<T> * magnitude + length * std::numeric_limits<T>::min()};
  }

  void require_range(const std::string& path) const {
    for (Index row = 0; row < matrix_->rows(); ++row) {
      long double magnitude = 0;
      for (Index e = start(row); e < start(row + 1); ++e) magnitude += std::abs(matrix_->value(e));
      if (magnitude <= std::numeric_limits<T>::max()) continue;
      throw InputError(fmt::format(
          "{}: the values of row {} are too large to sum in {}", path, row + 1,
          sizeof(T) == 4 ? "float. Use --precision double." : "double. Scale the matrix down."));
    }
  }

  std::shared_ptr<const Matrix> matrix_;
  Array<int> row_start_;
  Array<int> column_;
  Array<T> value_;
  Array<T> x_;
  Array<T> y_;
  Inputs inputs_ = Inputs::real;
};

double footprint(const Size& size, std::size_t element_bytes) {
  const auto entries = static_cast<double>(size.elements());
  // No generated matrix has more rows or columns than this.
  const double rows = size.loaded ? size.loaded->rows() : entries / 12;
  const double columns = size.loaded ? size.loaded->columns() : entries / 12;
  const auto element = static_cast<double>(element_bytes);
  return (entries + rows) * (element + sizeof(int)) + columns * element;
}

}  // namespace

Kernel spmv() {
  return {.name = "spmv",
          .summary = "a sparse matrix (CSR) times a vector",
          .unit = "non-zero",
          .dimensions = 1,
          .make_float = make<SpmvProblem<float>>,
          .make_double = make<SpmvProblem<double>>,
          .footprint = footprint,
          .max_elements = 2'000'000'000,
          .takes_matrix = true};
}

}  // namespace launchlab::kernels
