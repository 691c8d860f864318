#pragma once

#include <optional>
#include <string>

#include "../mapping.hpp"
#include "evaluator.hpp"

namespace launchlab::model::check {

// for (TYPE i = INDEX; i < n; i += STEP), or with no step, if (i < n)
struct Loop {
  std::string index;
  std::optional<std::string> step;
  Type type = int32;
  bool guard = true;  // whether i < n is tested
};

// n has the type of i where it fits, and 64 bits where it does not.
Type type_of_n(Type index_type, std::uint64_t tasks);

// What one thread does, followed until i leaves the loop, overflows or stands still.
struct Walk {
  Value start;
  Value step;  // `actual` is what is added to i; 0 if the thread never gets that far
  TaskRun tasks;
  Wide out_of_bounds = 0;
  Signed first_out_of_bounds = 0;
  Signed last = 0;
  bool step_wraps = false;
  bool runs_off = false;  // last + step overflows
  bool endless = false;   // given that an overflow wraps

  bool start_wraps() const { return start.meant != start.actual; }
  bool undefined() const { return start.undefined || step.undefined; }
};

// A loop, parsed, in a launch.
class Kernel {
 public:
  // Throws InputError for a formula that does not parse.
  Kernel(const Loop& loop, const Launch& launch, std::uint64_t tasks);

  const Launch& launch() const { return launch_; }
  std::uint64_t tasks() const { return variables_.back(); }
  Type type() const { return type_; }
  const Expression& index() const { return index_.expression(); }
  const Variables& variables() const { return variables_; }
  bool has_step() const { return step_.has_value(); }
  bool step_varies() const { return step_ && step_->cost() > 0; }
  std::size_t cost() const { return index_.cost() + (step_ ? step_->cost() : 0); }

  // The body runs for values of i below this.
  Signed end() const { return end_; }

  // These throw InputError for a division by zero or a shift out of range.
  Walk walk(Wide k);
  Walk walk_at(const Coordinates& at);

 private:
  void take_step(Walk& walk);
  void follow(Walk& walk) const;

  Launch launch_;
  Type type_;
  Signed end_;
  Variables variables_;
  Evaluator index_;
  std::optional<Evaluator> step_;
};

// The greatest power of two that divides a step: going round and round, i meets every value that
// is a multiple of this away from where it began.
inline Signed lowest_bit(Signed step) { return step & -step; }

}  // namespace launchlab::model::check
