#include "kernel.hpp"

#include <algorithm>

namespace launchlab::model::check {
namespace {

Expression index_of(const Loop& loop, std::uint64_t tasks) {
  Expression index = parse_expression("index", loop.index, type_of_n(loop.type, tasks));
  index.convert_to(loop.type);
  return index;
}

}  // namespace

Type type_of_n(Type index_type, std::uint64_t tasks) {
  if (index_type.holds(tasks)) return index_type;
  return int64.holds(tasks) ? int64 : uint64;
}

Kernel::Kernel(const Loop& loop, const Launch& launch, std::uint64_t tasks)
    : launch_(launch),
      type_(loop.type),
      end_(loop.guard ? std::min<Signed>(tasks, type_.max() + 1) : type_.max() + 1),
      variables_{0,
                 0,
                 0,
                 0,
                 0,
                 0,
                 launch.threads().x,
                 launch.threads().y,
                 launch.threads().z,
                 launch.blocks().x,
                 launch.blocks().y,
                 launch.blocks().z,
                 tasks},
      index_(index_of(loop, tasks)) {
  if (loop.step) step_.emplace(parse_expression("step", *loop.step, type_of_n(type_, tasks)));
}

Walk Kernel::walk(Wide k) { return walk_at(coordinates_of(launch_, k)); }

Walk Kernel::walk_at(const Coordinates& at) {
  std::ranges::copy(
      std::array{at.thread.x, at.thread.y, at.thread.z, at.block.x, at.block.y, at.block.z},
      variables_.begin());
  Walk walk;
  walk.start = index_(variables_);
  walk.last = walk.first_out_of_bounds = walk.start.actual;
  if (walk.last >= end_) return walk;
  if (step_) take_step(walk);
  if (walk.step.actual != 0) {
    follow(walk);
    return walk;
  }
  walk.endless = step_.has_value();
  if (walk.last >= 0 && walk.last < tasks()) {
    walk.tasks = {static_cast<std::uint64_t>(walk.last), 1, 1};
  } else {
    walk.out_of_bounds = 1;
  }
  return walk;
}

void Kernel::take_step(Walk& walk) {
  // Only the step's low bits reach i. If they are those that were meant, nothing is lost, and
  // what was meant says which way i moves.
  Value& step = walk.step = (*step_)(variables_);
  step.actual = type_.wrap(step.actual);
  walk.step_wraps = !step.meant || magnitude(*step.meant) >= type_.span() ||
                    type_.wrap(*step.meant) != step.actual;
  if (!walk.step_wraps) step.actual = *step.meant;
}

void Kernel::follow(Walk& walk) const {
  const Signed start = walk.start.actual;
  const Signed step = walk.step.actual;
  const Signed stride = magnitude(step);
  const Signed visits = (step > 0 ? end_ - 1 - start : start - type_.min()) / stride + 1;
  walk.last = start + (visits - 1) * step;
  const Signed next = walk.last + step;
  // An unsigned i that counts down past 0 and so leaves the loop is an idiom, and no fault.
  walk.runs_off = !type_.holds(next) && (type_.is_signed || type_.wrap(next) < end_);
  walk.endless =
      walk.runs_off && type_.max() - ((type_.max() - start) & (lowest_bit(step) - 1)) < end_;

  Signed low = std::min(start, walk.last);
  if (low < 0) low += ceil_divide(-low, stride) * stride;
  const Signed high = std::min(std::max(start, walk.last), Signed{tasks()} - 1);
  const Signed count = low > high ? 0 : (high - low) / stride + 1;
  if (count > 0) {
    walk.tasks = {static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(stride),
                  static_cast<std::uint64_t>(count)};
  }
  walk.out_of_bounds = static_cast<Wide>(visits - count);
  if (start >= 0 && start < tasks()) walk.first_out_of_bounds = start + count * step;
}

}  // namespace launchlab::model::check
