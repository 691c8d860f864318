#include "results/write.hpp"

namespace launchlab::results {
namespace {

using io::Json;

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json to_json(const Skipped& skipped) {
  return {{"kernel", skipped.kernel},       {"backend", skipped.backend},
          {"variant", skipped.variant},     {"size", skipped.size},
          {"precision", skipped.precision}, {"reason", skipped.reason}};
}

}  // namespace

Json to_json(const Machine& machine) {
  return {{"cpu", machine.cpu},
          {"cpu_threads", machine.cpu_threads},
          {"memory_bytes", machine.memory_bytes},
          {"system", machine.system},
          {"gpu", machine.gpu},
          {"compiler", machine.compiler},
          {"flags", machine.flags},
          {"cuda_compiler", machine.cuda_compiler},
          {"cuda_flags", machine.cuda_flags},
          {"kokkos_version", machine.kokkos_version},
          {"pinning", machine.pinning},
          {"launchlab_version", machine.launchlab_version}};
}

Json to_json(const Result& result) {
  const auto figure = [&result](double value) { return result.verified ? Json(value) : Json(); };
  return {{"kernel", result.kernel},
          {"backend", result.backend},
          {"variant", result.variant},
          {"library", result.library},
          {"size", result.size},
          {"shape", result.shape},
          {"input", result.input},
          {"precision", result.precision},
          {"platform", result.platform},
          {"device", result.device},
          {"cpu_threads", result.cpu_threads},
          {"launch", result.launch},
          {"verified", result.verified},
          {"error", result.error},
          {"bytes", result.bytes},
          {"median_seconds", figure(result.median_seconds)},
          {"median_gbs", figure(result.median_gbs)},
          {"spread", figure(result.spread)},
          {"setup_seconds", figure(result.setup_seconds)},
          {"ceiling_gbs", or_null(result.ceiling_gbs)},
          {"rated_gbs", or_null(result.rated_gbs)},
          {"fits_in_cache", result.fits_in_cache},
          {"predicted_efficiency", or_null(result.predicted_efficiency)},
          {"predicted_shared_lines", or_null(result.predicted_shared_lines)},
          {"twin", result.twin},
          {"twin_ratio", or_null(result.twin_ratio)},
          {"samples", result.samples}};
}

Json to_json(const Run& run) {
  Json document = io::json_document("bench");
  document["command"] = run.command;
  document["date"] = run.date;
  document["complete"] = run.complete;
  document["machine"] = to_json(run.machine);
  document["results"] = Json::array();
  for (const auto& result : run.results) document["results"].push_back(to_json(result));
  document["skipped"] = Json::array();
  for (const auto& skipped : run.skipped) document["skipped"].push_back(to_json(skipped));
  return document;
}

}  // namespace launchlab::results
