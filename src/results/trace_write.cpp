#include <algorithm>

#include "io/json.hpp"
#include "results/trace_file.hpp"

namespace launchlab::results {
namespace {

using io::Json;
using model::Policy;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json to_json(const model::Dim3& shape) { return Json::array({shape.x, shape.y, shape.z}); }

Json to_json(const model::Faults& faults) {
  return {{"count", faults.count}, {"first", faults.count > 0 ? Json(faults.first) : Json()}};
}

Json to_json(const model::TraceRequest& request) {
  Json json{{"policy", name_of(request.policy)}, {"tasks", request.tasks}};
  if (request.policy == Policy::nd_range) {
    json["blocks"] = to_json(request.launch.blocks());
    json["threads"] = to_json(request.launch.threads());
    json["distribution"] = name_of(request.distribution);
    return json;
  }
  json["schedule"] = request.dynamic ? "dynamic" : "static";
  if (request.policy == Policy::mdrange) {
    json["extents"] = request.extents;
    json["tile"] = request.tile.empty() ? Json() : Json(request.tile);
    return json;
  }
  json["chunk"] = or_null(request.chunk);
  if (request.policy == Policy::team) {
    json["league_size"] = request.league_size;
    json["team_size"] = or_null(request.team_size);
    json["vector_length"] = request.vector_length;
  }
  return json;
}

Json launch_json(const model::TraceRequest& request, const model::TraceRecord& record) {
  Json json = Json::object();
  if (const auto launch = launch_of(request, record)) {
    json["blocks"] = to_json(launch->blocks());
    json["threads"] = to_json(launch->threads());
  }
  if (request.tasks == 0) return json;
  if (record.cuda_launch) {
    json["grid_dim"] = to_json(record.cuda_launch->blocks());
    json["block_dim"] = to_json(record.cuda_launch->threads());
  }
  if (!record.on_gpu) json["cpu_threads"] = record.cpu_threads;
  if (request.policy == Policy::team) json["team_size"] = record.choices.team_size;
  if (request.policy == Policy::mdrange) {
    json["tile"] = record.choices.tile;
  } else if (request.policy != Policy::nd_range) {
    json["chunk"] = record.choices.chunk;
  }
  return json;
}

Json to_json(const model::TraceRequest& request, const model::TraceRecord& record) {
  const model::Findings& found = record.findings;
  Json equivalent;
  if (found.equivalent) {
    equivalent = {{"fits", found.equivalent->misfits.count == 0},
                  {"misfits", to_json(found.equivalent->misfits)},
                  {"code", found.equivalent->code}};
  }
  return {{"backend", record.backend},
          {"device", record.device},
          {"version", record.version},
          {"gpu", record.on_gpu},
          {"exactly_once", record.exactly_once()},
          {"matches_model", or_null(record.matches_model())},
          {"launch", launch_json(request, record)},
          {"missed", to_json(found.missed)},
          {"repeated", to_json(found.repeated)},
          {"out_of_bounds", record.out_of_bounds},
          {"mismatches", found.mismatches ? to_json(*found.mismatches) : Json()},
          {"busy_threads", found.busy_threads},
          {"busy_units", found.busy_units},
          {"equivalent", equivalent}};
}

void write_owner(io::Output& output, const model::Visit& visit,
                 const std::optional<model::Launch>& launch, bool on_gpu) {
  output.print(R"(, "k": {})", visit.k);
  if (launch) {
    const auto [b, t] = coordinates_of(*launch, visit.k);
    output.print(R"(, "block": [{},{},{}], "thread": [{},{},{}])", b.x, b.y, b.z, t.x, t.y, t.z);
  }
  if (on_gpu) output.print(R"(, "warp": {}, "lane": {})", visit.warp, visit.lane);
  output.print(R"(, "{}": {})", on_gpu ? "multiprocessor" : "cpu_thread", visit.unit);
}

std::uint64_t rows_to_scan(const model::Trace& trace, const TraceView& view) {
  if (view.picks()) return trace.known_tasks();
  if (view.summary) return 0;
  return view.all || trace.known_tasks() <= most_saved_tasks ? trace.known_tasks() : sample_tasks;
}

}  // namespace

void write_trace(io::Output& output, const model::Trace& trace, const TraceView& view) {
  const std::uint64_t rows = rows_to_scan(trace, view);
  Json head = io::json_document("trace");
  head["command"] = trace.command;
  head["date"] = trace.date;
  if (trace.recording) head["recording"] = true;
  head["request"] = to_json(trace.request);
  head["exactly_once"] = trace.exactly_once();
  head["matches_model"] = or_null(trace.matches_model());
  head["launch"] = launch_json(trace.request, trace.records.front());
  for (const auto& record : trace.records) {
    head["backends"].push_back(to_json(trace.request, record));
  }
  head["listed_tasks"] = view.picks() ? 0 : rows;

  // The rows stream, as there can be more than a Json would hold in memory.
  const std::string text = io::json_text(head);
  output.print("{},\n  \"tasks\": [", text.substr(0, text.rfind("\n}")));
  const char* separator = "";
  for (const auto& record : trace.records) {
    const auto launch = launch_of(trace.request, record);
    const std::string backend = Json(record.backend).dump();
    for (std::uint64_t task = 0; task < rows; ++task) {
      const model::Visit& visit = record.visits[task];
      if (!view.picked(task, visit)) continue;
      output.print("{}\n    {{\"backend\": {}, \"task\": {}, \"count\": {}", separator, backend,
                   task, visit.count);
      if (visit.count > 0) write_owner(output, visit, launch, record.on_gpu);
      output.write("}");
      separator = ",";
    }
  }
  output.write("\n  ]\n}\n");
}

}  // namespace launchlab::results
