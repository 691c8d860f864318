#include "pieces.hpp"

#include "box_evaluator.hpp"
#include "findings.hpp"

namespace launchlab::model::check {
namespace {

// The first thread of a box at which two linear values differ.
std::optional<Wide> first_difference(const Linear& a, const Linear& b, Box box,
                                     const Launch& launch) {
  if (a.base != b.base) return box.first_thread(launch);
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    if (a.slopes[axis] == b.slopes[axis]) continue;
    ++box.corner[axis];
    return box.first_thread(launch);
  }
  return std::nullopt;
}

}  // namespace

Signed Linear::lowest(const Extents& extents) const {
  Signed value = base;
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    if (slopes[axis] < 0) value += slopes[axis] * (extents[axis] - 1);
  }
  return value;
}

Signed Linear::highest(const Extents& extents) const {
  Signed value = base;
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    if (slopes[axis] > 0) value += slopes[axis] * (extents[axis] - 1);
  }
  return value;
}

Wide Box::first_thread(const Launch& launch) const {
  return thread_index(launch,
                      {{corner[3], corner[4], corner[5]}, {corner[0], corner[1], corner[2]}});
}

std::optional<Pieces> cut_into_pieces(Kernel& kernel, std::size_t most) {
  using Mode = BoxEvaluator::Mode;
  const Launch& launch = kernel.launch();
  BoxEvaluator evaluator(kernel);
  Pieces pieces;
  std::vector<Box> waiting(1);
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    waiting[0].extents[axis] = static_cast<std::uint32_t>(kernel.variables()[axis_count + axis]);
  }
  while (!waiting.empty()) {
    if (pieces.all.size() + waiting.size() > most) return std::nullopt;
    Box box = waiting.back();
    const Wide first = box.first_thread(launch);
    const auto actual = evaluator.evaluate(box, Mode::actual);
    const bool undefined = evaluator.undefined();
    // What was meant matters only until the first thread that wraps is known.
    const bool compare = actual && evaluator.wrapped() && (!pieces.wraps || first < *pieces.wraps);
    const auto meant = compare ? evaluator.evaluate(box, Mode::meant) : actual;
    if (meant) {
      waiting.pop_back();
      pieces.all.push_back({box, *actual});
      if (undefined) keep_first(pieces.undefined, first);
      if (const auto k = first_difference(*actual, *meant, box, launch)) {
        keep_first(pieces.wraps, *k);
      }
    } else if (const auto& cut = evaluator.cut()) {
      waiting.back().corner[cut->axis] += cut->length;
      waiting.back().extents[cut->axis] -= cut->length;
      box.extents[cut->axis] = cut->length;
      waiting.push_back(box);
    } else {
      kernel.walk(first);  // throws, if the cause is a mistake in the formula
      return std::nullopt;
    }
  }
  return pieces;
}

}  // namespace launchlab::model::check
