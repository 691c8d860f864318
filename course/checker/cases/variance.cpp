// Exercise 4.
#include <cmath>

#include "checker/cases.hpp"
#include "checker/record.hpp"

namespace course {
namespace {

struct Sample {
  const char* name;
  std::int64_t count;
  int low;
  int high;
  double tolerance;  // relative
  const char* if_close;
};

// From whole-number sums, which are exact.
double variance_of(const std::vector<float>& values, int shift) {
  if (values.empty()) return 0;
  std::int64_t sum = 0;
  std::int64_t squares = 0;
  for (const float value : values) {
    const auto shifted = static_cast<std::int64_t>(value) - shift;
    sum += shifted;
    squares += shifted * shifted;
  }
  const std::int64_t n = std::ssize(values);
  return static_cast<double>(n * squares - sum * sum) / static_cast<double>(n * n);
}

void check(Rig& rig, const Sample& sample, const VarianceAnswer& answer) {
  // A GPU needs more values than it has threads, or no partial sum would get a second term.
  const std::int64_t count = sample.count > 20'000 && rig.on_gpu() ? 600'011 : sample.count;
  const auto values = whole_numbers(count, sample.low, sample.high, 1);
  Watch x = rig.array("x", values);
  x.slow = true;
  double got = 0;
  rig.run([&] { got = answer(x); });
  const Record read(rig, x);
  read.expect_all("read");
  if (rig.accesses_in_reductions() < rig.accesses().size()) {
    fail(
        "x was read outside a parallel_reduce. Threads that add into one place race, even when the "
        "total comes out right, and with atomics they queue.");
  }
  if (sample.count > 4096) read.expect_spread(1);
  const double expected = variance_of(values, sample.low);
  const double error = std::abs(got - expected);
  if (error <= sample.tolerance * expected) return;
  const char* advice = sample.if_close;
  if (sample.low < 1000 && !(error < 1e-5 * expected)) {
    advice = "Add each term to the partial sum, and divide the total by n.";
  }
  fail("the variance is {}, and should be {}. {}", got, expected,
       sample.count == 0 ? "Do not divide by an n of 0." : advice);
}

}  // namespace

Cases reductions_cases(const VarianceAnswer& answer) {
  const char* const rounded = "That is float's rounding: keep the sums and the mean in double.";
  // Adding n positive doubles errs by at most n * 2^-53 of the total: 7e-11 here.
  const double tolerance = 1e-10;
  Cases cases;
  for (const Sample& sample : {
           Sample{"1,001 values", 1001, -999, 999, tolerance, rounded},
           Sample{"1 value", 1, 7, 7, tolerance, rounded},
           Sample{"no values", 0, 0, 0, tolerance, rounded},
           Sample{"many values", 50'021, 1, 999, tolerance, rounded},
           // Wider, to admit Welford's method, whose error grows with the mean over the spread.
           Sample{"10,007 values near 16 million", 10'007, 16'000'000, 16'000'006, 1e-6,
                  "Large values that cancel lose their digits: find the mean first, in double, and "
                  "subtract it before you square."},
       }) {
    cases.push_back({sample.name, [=](Rig& rig) { check(rig, sample, answer); }});
  }
  return cases;
}

}  // namespace course
