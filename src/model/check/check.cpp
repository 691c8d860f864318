#include "check.hpp"

#include <algorithm>

#include "../error.hpp"
#include "../names.hpp"

namespace launchlab::model::check {

Type parse_index_type(std::string_view name) {
  const std::string words = lower_case(trim(name));
  for (const std::string& spelling : {words, words + "_t"}) {
    if (const auto type = type_named(spelling); type && type->bits >= 32) return *type;
  }
  constexpr std::array types{int32, uint32, int64, uint64};
  return types.at(choose("index type", name, {"int", "unsigned", "int64", "size_t"}));
}

Verdict check_loop(const Loop& loop, const Launch& launch, std::uint64_t tasks,
                   const Progress& progress) {
  Kernel kernel(loop, launch, tasks);
  Verdict verdict;
  verdict.right_loop = right_loop(loop, launch, tasks);
  if (tasks == 0) return verdict;  // nothing is launched

  // A piece costs as much as dozens of threads, so with too many, enumerating is the quicker.
  const Wide affordable = (Wide{1} << 23) / std::max<std::size_t>(kernel.index().nodes.size(), 8);
  const Wide most_pieces = std::clamp<Wide>(launch.total_threads() / 64, 1024, affordable + 1024);
  auto findings = solve(kernel, static_cast<std::size_t>(most_pieces));
  verdict.enumerated = !findings;
  if (!findings) findings = enumerate(kernel, progress);
  if (!findings) {
    throw InputError(
        "this formula has no closed form here, and the launch is too large to enumerate. "
        "The limits are 2^26 threads, 2^28 tasks, 2^30 operations and 2^30 runs of the loop's "
        "body. Check a smaller launch of the same form.");
  }
  verdict.findings = *findings;
  if (findings->ok()) verdict.coincidence = find_coincidence(loop, launch, tasks);
  return verdict;
}

}  // namespace launchlab::model::check
