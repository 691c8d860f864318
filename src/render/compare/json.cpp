#include <fmt/core.h>

#include "render/compare/view.hpp"
#include "render/report/json_list.hpp"
#include "results/merge.hpp"

namespace launchlab::render {

using results::Result;

void write_comparison_json(io::Output& output, const results::Comparison& comparison) {
  const auto figure = [](const std::optional<Result>& result, double Result::* member) {
    return result && result->verified ? json_number((*result).*member) : "null";
  };
  JsonWriter writer(output, "compare");
  writer.flag("ok", comparison.regressions == 0);
  writer.number("threshold", comparison.threshold);
  writer.count("regressions", comparison.regressions);
  write_strings(writer, output, "notes", comparison.notes);
  JsonList list(writer, output, "results");
  for (const auto& difference : comparison.differences) {
    const auto& [before, after, change, ratio, regression] = difference;
    const Result& result = difference.latest();
    list.add(fmt::format(
        R"({{"problem": {}, "kernel": {}, "backend": {}, "variant": {}, "size": {}, )"
        R"("precision": {}, "platform": {}, "cpu_threads": {}, "launch": {}, "old_seconds": {}, )"
        R"("new_seconds": {}, "old_spread": {}, "new_spread": {}, "time_ratio": {}, )"
        R"("verdict": "{}", "regression": {}}})",
        json_string(problem_name(result)), json_string(result.kernel), json_string(result.backend),
        json_string(result.variant), result.size, json_string(result.precision),
        json_string(result.platform), result.cpu_threads, json_string(result.launch),
        figure(before, &Result::median_seconds), figure(after, &Result::median_seconds),
        figure(before, &Result::spread), figure(after, &Result::spread), json_number(ratio),
        name_of(change), regression));
  }
  list.close();
  writer.finish();
}

}  // namespace launchlab::render
