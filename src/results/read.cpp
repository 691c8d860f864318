#include "results/read.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "io/json.hpp"
#include "model/error.hpp"
#include "model/names.hpp"
#include "results/fields.hpp"
#include "results/merge.hpp"

namespace launchlab::results {
namespace {

using Json = nlohmann::json;

constexpr int max_depth = 64;

template <class Entry>
Entry named_entry(const Fields& fields) {
  Entry entry;
  fields.require("kernel", "backend", "variant", "size", "precision");
  fields.take("kernel", entry.kernel);
  fields.take("backend", entry.backend);
  fields.take("variant", entry.variant);
  fields.take("size", entry.size);
  fields.take("precision", entry.precision);
  return entry;
}

Result to_result(const Fields& fields) {
  auto result = named_entry<Result>(fields);
  fields.require("verified");
  fields.take("verified", result.verified);
  fields.take("library", result.library);
  fields.take("shape", result.shape);
  fields.take("input", result.input);
  fields.take("platform", result.platform);
  fields.take("device", result.device);
  fields.take("cpu_threads", result.cpu_threads);
  fields.take("launch", result.launch);
  fields.take("error", result.error);
  fields.take("bytes", result.bytes);
  fields.take("ceiling_gbs", result.ceiling_gbs);
  fields.take("rated_gbs", result.rated_gbs);
  fields.take("fits_in_cache", result.fits_in_cache);
  fields.take("predicted_efficiency", result.predicted_efficiency);
  fields.take("predicted_shared_lines", result.predicted_shared_lines);
  fields.take("twin", result.twin);
  if (result.ceiling_gbs == 0.0) result.ceiling_gbs.reset();
  if (result.device.empty()) result.device = result.backend.ends_with("cuda") ? "gpu" : "cpu";
  if (!result.verified) return result;

  fields.require("median_seconds", "median_gbs");
  fields.take("median_seconds", result.median_seconds);
  fields.take("median_gbs", result.median_gbs);
  if (result.size > 0 && result.median_seconds == 0)
    throw InputError("'median_seconds' cannot be 0");
  fields.take("samples", result.samples);
  std::optional<double> spread;
  fields.take("spread", spread);
  result.spread = spread ? *spread : spread_of(result.samples);
  fields.take("setup_seconds", result.setup_seconds);
  fields.take("twin_ratio", result.twin_ratio);
  return result;
}

Machine to_machine(const Fields& fields) {
  Machine machine;
  fields.take("cpu", machine.cpu);
  fields.take("cpu_threads", machine.cpu_threads);
  fields.take("memory_bytes", machine.memory_bytes);
  fields.take("system", machine.system);
  fields.take("gpu", machine.gpu);
  fields.take("compiler", machine.compiler);
  fields.take("flags", machine.flags);
  fields.take("cuda_compiler", machine.cuda_compiler);
  fields.take("cuda_flags", machine.cuda_flags);
  fields.take("kokkos_version", machine.kokkos_version);
  fields.take("pinning", machine.pinning);
  fields.take("launchlab_version", machine.launchlab_version);
  return machine;
}

// Each result is converted and dropped as it is parsed, so that a large file never stands in memory
// as JSON. A fault in one waits in `fault`: a newer version is the better thing to report.
Json parse_results(std::string_view text, std::vector<Result>& results, std::string& fault) {
  bool in_results = false;
  return Json::parse(text, [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > max_depth) throw InputError(fmt::format("it nests over {} deep", max_depth));
    if (depth == 1 && event == Json::parse_event_t::key) in_results = value == "results";
    if (!in_results || depth != 2 || event != Json::parse_event_t::object_end) return true;
    try {
      if (fault.empty()) results.push_back(to_result(Fields(value)));
    } catch (const InputError& error) {
      fault = fmt::format("in result {}, {}", results.size() + 1, error.what());
    }
    return false;
  });
}

void fill_run(Run& run, const Json& document, const std::string& name) {
  const Fields fields(document);
  fields.require("results");
  if (document["results"] != Json::array()) throw InputError("'results' is not a list of objects");
  fields.take("command", run.command);
  fields.take("date", run.date);
  fields.take("complete", run.complete);
  if (document.contains("machine")) run.machine = to_machine(Fields(document["machine"]));
  for (const Json& entry : document.value("skipped", Json::array())) {
    run.skipped.push_back(named_entry<Skipped>(Fields(entry)));
    Fields(entry).take("reason", run.skipped.back().reason);
  }
  const std::string stem = std::filesystem::path(name).stem().string();
  for (Result& result : run.results) {
    const bool gpu = result.device == "gpu";
    if (result.platform.empty()) result.platform = gpu ? run.machine.gpu : run.machine.cpu;
    if (result.platform.empty()) result.platform = stem + (gpu ? "/gpu" : "/cpu");
  }
}

}  // namespace

std::optional<Run> parse_run(std::string_view text, const std::string& name) {
  const auto damaged = [&name](std::string_view why) {
    return InputError(
        fmt::format("'{}' is damaged, or is no result file: {}. Copy it again, or "
                    "make a new one with 'launchlab bench --output FILE.json'.",
                    name, why));
  };
  Run run;
  int schema = 0;
  std::string kind = "bench";
  try {
    std::string fault;
    const Json document = parse_results(text, run.results, fault);
    Fields(document).require("schema");
    Fields(document).take("schema", schema);
    if (schema == 0) throw InputError("'schema' cannot be 0");
    if (schema == io::json_schema) Fields(document).take("kind", kind);
    if (schema == io::json_schema && kind == "bench") {
      if (!fault.empty()) throw InputError(fault);
      fill_run(run, document, name);
      return run;
    }
  } catch (const Json::exception& error) {
    // Between the library's error code and its quotation of the text, which can be long.
    std::string_view why = error.what();
    why = why.substr(why.find(' ') + 1, 200);
    throw damaged(why.substr(0, why.find("; last read")));
  } catch (const InputError& error) {
    throw damaged(error.what());
  }
  if (schema != io::json_schema) {
    throw InputError(
        fmt::format("'{}' has schema version {}, which is newer than this launchlab "
                    "reads ({}). Update launchlab.",
                    name, schema, io::json_schema));
  }
  if (kind == "trace") return std::nullopt;
  throw InputError(
      fmt::format("'{}' is the output of {}, not results. Give a file from "
                  "'launchlab bench --output FILE.json'.",
                  name, model::in_quotes(kind)));
}

bool looks_like_json(std::string_view text) {
  text = model::trim(text);
  // A log can start with a time stamp in brackets.
  while (text.starts_with('[')) text = model::trim(text.substr(1));
  return text.empty() || text.starts_with('{') || text.starts_with(']');
}

}  // namespace launchlab::results
