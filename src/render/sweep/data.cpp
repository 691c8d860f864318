#include "render/json_csv.hpp"
#include "render/sweep/view.hpp"
#include "results/write.hpp"

namespace launchlab::render {
namespace {

using io::Json;

Json point_json(const results::Tuning& sweep, const results::TuningPoint& point) {
  Json json{{"flags", point.flags}};
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    json[sweep.axes[axis].name] = point.at[axis];
  }
  const Json result = results::to_json(point.result.value_or(results::Result()));
  for (const char* key : {"verified", "median_seconds", "median_gbs", "spread", "error"}) {
    json[key] = result[key];
  }
  json["skipped"] = point.result ? Json() : Json(point.skipped);
  return json;
}

Json finalist_json(const std::optional<results::Result>& result) {
  if (!result) return {};
  Json json{{"flags", result->launch}};
  json.update(results::to_json(*result));
  return json;
}

}  // namespace

std::string sweep_json(const results::Tuning& sweep, const results::Run& run) {
  Json document = io::json_document("tune");
  document["command"] = run.command;
  document["date"] = run.date;
  document["complete"] = sweep.complete;
  document["machine"] = results::to_json(run.machine);
  document["bench"] = sweep.bench;
  document["best"] = finalist_json(sweep.best);
  document["default"] = finalist_json(sweep.usual);
  for (const auto& axis : sweep.axes) document["axes"][axis.name] = axis.values;
  for (const auto& point : sweep.points) document["sweep"].push_back(point_json(sweep, point));
  return io::json_text(document);
}

std::string sweep_csv(const results::Tuning& sweep) {
  std::vector<Json> rows;
  rows.reserve(sweep.points.size());
  for (const auto& point : sweep.points) rows.push_back(point_json(sweep, point));
  return csv_of(rows.at(0), rows);
}

}  // namespace launchlab::render
