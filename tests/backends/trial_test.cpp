// The harness, given variants that are wrong on purpose.
#include "measure/trial.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "kernels/dot.hpp"
#include "kernels/saxpy.hpp"
#include "kernels/spmv.hpp"
#include "kernels/stencil.hpp"
#include "kernels/transpose.hpp"
#include "measure/selection.hpp"
#include "model/error.hpp"

namespace launchlab::test {
namespace {

using measure::Knobs;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Saxpy = kernels::Saxpy<float>;
using Dot = kernels::Dot<float>;

template <class Arguments>
using Run = void (*)(Arguments, Knobs);

template <class Arguments>
measure::Trial trial_of(const std::vector<Run<Arguments>>& runs, const kernels::Size& size,
                        measure::Effort effort = {0.05, 5}) {
  std::vector<measure::Variant> variants;
  variants.reserve(runs.size());
  std::vector<measure::Entrant> entrants;
  for (const auto run : runs) {
    variants.push_back(variant_of("openmp", measure::Rung<Arguments>{"test", "", run}));
    entrants.push_back({&variants.back(), {}});
  }
  measure::Device& device = measure::find_backend("openmp").start();
  const auto problem = measure::kernels_named({Arguments::kernel})[0]->make_float(device, size);
  return run_trial(device, *problem, size.elements(), entrants, effort, [](const std::string&) {});
}

template <class Arguments>
std::string fault_of(Run<Arguments> run, const kernels::Size& size) {
  const auto outcome = trial_of<Arguments>({run}, size).outcomes.at(0);
  EXPECT_EQ(outcome.samples.empty(), !outcome.fault.empty()) << "a figure needs a right result";
  return outcome.fault;
}

// The real kernel, to be spoiled afterwards.
template <class Arguments>
void right(Arguments arguments, Knobs /*knobs*/ = {}) {
  const auto* variant = measure::variants_of(*measure::kernels_named({Arguments::kernel})[0],
                                             sizeof(float), measure::backends_named({"openmp"}))[0];
  variant->prepare(arguments, variant->knobs)();
}

void saxpy_over(Saxpy s, Index first, Index end) {
  for (Index i = first; i < end; ++i) s.y[i] += s.a * s.x[i];
}

TEST(Trial, CatchesEachWayToSpoilSaxpy) {
  const kernels::Size size{{1000, 1, 1}};
  EXPECT_EQ(fault_of<Saxpy>(right, size), "");
  EXPECT_THAT(fault_of<Saxpy>([](Saxpy s, Knobs) { saxpy_over(s, 0, s.n - 1); }, size),
              testing::AllOf(HasSubstr("y[999] is"), HasSubstr("1 wrong")));
  const auto doubled = [](Saxpy s, Knobs) {
    saxpy_over(s, 0, 501);
    saxpy_over(s, 500, s.n);
  };
  EXPECT_THAT(fault_of<Saxpy>(doubled, size), HasSubstr("y[500] is"));
  EXPECT_EQ(fault_of<Saxpy>([](Saxpy s, Knobs) { saxpy_over(s, 0, s.n + 1); }, size),
            "it wrote past the end of y");
  EXPECT_EQ(fault_of<Saxpy>([](Saxpy s, Knobs) { saxpy_over(s, -1, s.n); }, size),
            "it wrote before the start of y");
}

template <class Sum, int extra>
void dot_with(Dot d, Knobs /*knobs*/) {
  Sum sum = extra * d.x[7] * d.y[7];
  for (Index i = 0; i < d.n; ++i) sum += d.x[i] * d.y[i];
  *d.result = sum;
}

TEST(Trial, CatchesOneTermInMillionsAndAPlainFloatSum) {
  const auto outcomes = trial_of<Dot>({dot_with<double, 0>, dot_with<double, -1>,
                                       dot_with<double, 1>, dot_with<float, 0>},
                                      {{1 << 22, 1, 1}}, {0.01, 1})
                            .outcomes;
  EXPECT_EQ(outcomes[0].fault, "");
  EXPECT_THAT(outcomes[1].fault, HasSubstr("to within 0"));
  EXPECT_THAT(outcomes[2].fault, HasSubstr("to within 0"));
  EXPECT_THAT(outcomes[3].fault, HasSubstr("the sum is"));
}

TEST(Trial, CatchesACopyPassedOffAsATransposeOrAStencil) {
  using Transpose = kernels::Transpose<float>;
  using Stencil = kernels::Stencil<float>;
  EXPECT_THAT(
      fault_of<Transpose>([](Transpose t, Knobs) { std::copy_n(t.in, 35, t.out); }, {{5, 7, 1}}),
      HasSubstr("out[1] is"));
  EXPECT_THAT(
      fault_of<Stencil>([](Stencil s, Knobs) { std::copy_n(s.in, 27, s.out); }, {{3, 3, 3}}),
      HasSubstr("out[13] is"));
}

TEST(Trial, CatchesARowThatWasNeverWritten) {
  using Spmv = kernels::Spmv<float>;
  const auto short_by_one = [](Spmv m, Knobs) {
    --m.rows;
    right(m);
  };
  EXPECT_THAT(fault_of<Spmv>(short_by_one, {{270, 1, 1}, "banded"}),
              HasSubstr("y[9] was never written"));
}

TEST(Trial, OneVariantsDamageDoesNotFailTheNext) {
  const auto spoiler = [](Saxpy s, Knobs) { const_cast<float*>(s.x)[3] = 0; };
  const auto refuser = [](Saxpy, Knobs) { throw InputError("too wide"); };
  const auto trial = trial_of<Saxpy>({spoiler, refuser, right}, {{1000, 1, 1}}, {100, 5});
  EXPECT_NE(trial.outcomes[0].fault, "");
  EXPECT_EQ(trial.outcomes[1].refusal, "too wide");
  EXPECT_THAT(trial.outcomes[1].samples, IsEmpty());
  EXPECT_THAT(trial.outcomes[2].samples, SizeIs(5));
  EXPECT_THAT(trial.copy_samples, SizeIs(5));
  EXPECT_EQ(trial.copy_bytes, 8000U);
}

TEST(Trial, AVariantOverItsBudgetGetsThreeSamples) {
  const auto slow = [](Saxpy s, Knobs) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    right(s);
  };
  EXPECT_THAT(trial_of<Saxpy>({slow}, {{10, 1, 1}}, {0.001, 21}).outcomes[0].samples, SizeIs(3));
}

}  // namespace
}  // namespace launchlab::test
