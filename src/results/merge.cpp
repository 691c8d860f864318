#include "results/merge.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "render/text.hpp"
#include "results/groups.hpp"

namespace launchlab::results {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  if (sorted.empty()) return 0;
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const double above = sorted[std::min(below + 1, sorted.size() - 1)];
  return sorted[below] + (place - static_cast<double>(below)) * (above - sorted[below]);
}

bool shape_gives_size(const Result& result) {
  std::uint64_t product = 1;
  for (const char* at = result.shape.c_str();;) {
    char* end = nullptr;
    product *= std::strtoull(at, &end, 10);
    if (*end != 'x') return product == result.size;
    at = end + 1;
  }
}

template <class Value>
std::vector<double> values_of(const Group<Result>& repeats, Value Result::* member) {
  std::vector<double> values;
  for (const Result* repeat : repeats) {
    if (const std::optional<double> value = repeat->*member) values.push_back(*value);
  }
  return values;
}

void take_medians(Result& merged, const Group<Result>& repeats) {
  const auto seconds = values_of(repeats, &Result::median_seconds);
  merged.median_seconds = median_of(seconds);
  merged.median_gbs = median_of(values_of(repeats, &Result::median_gbs));
  merged.spread = std::max(median_of(values_of(repeats, &Result::spread)), spread_of(seconds));
  for (const auto member : {&Result::ceiling_gbs, &Result::twin_ratio}) {
    if (const auto values = values_of(repeats, member); !values.empty()) {
      merged.*member = median_of(values);
    }
  }
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return quantile(values, 0.5);
}

double spread_of(std::vector<double> values) {
  std::ranges::sort(values);
  const double median = quantile(values, 0.5);
  return median > 0 ? (quantile(values, 0.75) - quantile(values, 0.25)) / median : 0;
}

std::string size_text(std::uint64_t size) {
  if (size < 1024 || !std::has_single_bit(size)) return render::grouped(size);
  return "2^" + std::to_string(std::countr_zero(size));
}

std::string family_name(const Result& result) {
  return result.kernel + (result.input.empty() ? "" : " " + result.input) + " " + result.precision;
}

std::string problem_name(const Result& result) {
  std::string name = family_name(result) + " ";
  if (result.shape.empty()) return name + size_text(result.size);
  name += result.shape;
  return shape_gives_size(result) ? name : name + " (" + size_text(result.size) + ")";
}

std::vector<Result> merge_repeats(std::vector<Result> results) {
  auto groups = group_by(all_of(results), [](const Result& result) {
    return key_of({problem_name(result), result.platform, result.backend, result.variant,
                   std::to_string(result.cpu_threads), result.launch});
  });
  if (groups.size() == results.size()) return results;
  std::vector<Result> merged;
  for (Group<Result>& repeats : groups) {
    const Result* first = repeats.front();
    std::erase_if(repeats, [](const Result* result) { return !result->verified; });
    merged.push_back(repeats.empty() ? *first : *repeats.front());
    if (repeats.size() > 1) take_medians(merged.back(), repeats);
  }
  return merged;
}

}  // namespace launchlab::results
