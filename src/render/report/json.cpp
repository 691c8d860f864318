// The report as JSON.
#include "io/json.hpp"

#include <fmt/core.h>

#include "render/report/formats.hpp"
#include "render/report/json_list.hpp"
#include "results/write.hpp"

namespace launchlab::render {
namespace {

using results::Score;

std::string score_keys(const Score& score, bool scored) {
  return fmt::format(R"("application": {}, "pp": {}, "pp_architectural": {}, "pp_supported": {}, )"
                     R"("supported": {}, "possible": {})",
                     json_string(score.application), scored ? json_number(score.pp) : "null",
                     scored ? json_number(score.pp_architectural) : "null", score.pp_supported,
                     score.supported, score.possible);
}

void write_efficiencies(JsonList list, const results::Study& study) {
  for (const auto& problem : study.problems) {
    const std::string name = json_string(problem.name);
    const std::string unit = json_string(problem.unit);
    for (const Score& score : problem.scores) {
      for (const auto& cell : score.cells) {
        list.add(fmt::format(
            R"({{"problem": {}, "platform": {}, "application": {}, "fom": {}, "unit": {}, )"
            R"("better": "{}", "application_efficiency": {}, "architectural_efficiency": {}, )"
            R"("library": {}}})",
            name, json_string(study.platforms[cell.platform]), json_string(score.application),
            json_number(cell.value), unit,
            problem.better == results::Better::higher ? "higher" : "lower", cell.efficiency,
            json_number(cell.architectural), json_string(cell.library)));
      }
    }
  }
  list.close();
}

}  // namespace

void write_report_json(io::Output& output, const results::Report& report) {
  const results::Study& study = report.study;
  JsonWriter writer(output, "report");
  writer.text("verdict", report.verdict);
  write_strings(writer, output, "notes", report.notes);
  write_strings(writer, output, "platforms", study.platforms);

  JsonList overall(writer, output, "overall");
  for (const Score& score : study.overall)
    overall.add("{" + score_keys(score, study.scored > 0) + "}");
  overall.close();
  std::vector<std::string> scored;
  for (const auto& feature : study.featured) {
    if (study.problems[feature.problem].complete)
      scored.push_back(study.problems[feature.problem].name);
  }
  write_strings(writer, output, "overall_problems", scored);

  JsonList portability(writer, output, "portability");
  for (const auto& problem : study.problems) {
    for (const Score& score : problem.scores) {
      portability.add(fmt::format(R"({{"problem": {}, {}, "measured_everywhere": {}}})",
                                  json_string(problem.name), score_keys(score, true),
                                  problem.complete));
    }
  }
  portability.close();
  write_efficiencies(JsonList(writer, output, "efficiencies"), study);

  JsonList runs(writer, output, "runs");
  for (const auto& [file, platforms, run] : report.inputs.origins) {
    const io::Json json{{"file", file},
                        {"platforms", platforms},
                        {"command", run.command},
                        {"date", run.date},
                        {"machine", to_json(run.machine)}};
    runs.add(json.dump(-1, ' ', false, io::Json::error_handler_t::replace));
  }
  runs.close();
  writer.finish();
}

}  // namespace launchlab::render
