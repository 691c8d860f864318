#include "render/catalogue.hpp"

#include "measure/selection.hpp"
#include "render/json_csv.hpp"
#include "render/text.hpp"

namespace launchlab::render {
namespace {

using io::Json;

std::string data_text(const char* kind, const std::vector<Json>& rows, const std::string& format) {
  if (format == "csv") return rows.empty() ? "" : csv_of(rows[0], rows);
  Json document = io::json_document(kind);
  document[kind] = rows;
  return io::json_text(document);
}

std::string knobs_text(const measure::Knobs& knobs) {
  const std::string flags = flags_text(knobs);
  return knobs.blocks == measure::Knobs::filling ? "--blocks N " + flags : flags;
}

}  // namespace

std::string backend_list(const std::vector<measure::Backend>& backends, const std::string& format) {
  std::vector<Json> rows;
  Table table({{"back end"}, {"runs"}, {"what it is"}, {"version"}, {"device"}});
  std::string reasons;
  for (const auto& backend : backends) {
    const std::string obstacle = backend.obstacle();
    const std::string version = backend.built() ? backend.runtime.version() : "";
    const std::string device = obstacle.empty() ? backend.runtime.device().name() : "";
    rows.push_back({{"name", backend.name},
                    {"summary", backend.summary},
                    {"built", backend.built()},
                    {"available", obstacle.empty()},
                    {"reason", obstacle},
                    {"version", version},
                    {"device", device}});
    table.add({backend.name, obstacle.empty() ? "yes" : "no", backend.summary, version, device});
    if (!obstacle.empty()) reasons += backend.name + ": " + obstacle + "\n";
  }
  if (format != "table") return data_text("backends", rows, format);
  return table.text() + (reasons.empty() ? "" : "\n" + reasons);
}

std::string variant_list(const std::vector<const kernels::Kernel*>& kernels,
                         const std::vector<const measure::Backend*>& backends,
                         const std::string& format) {
  std::vector<Json> rows;
  std::vector<std::string> tables;
  for (const auto* kernel : kernels) {
    Table table({{"back end"}, {"variant"}, {"lesson"}, {"launch"}});
    for (const auto* variant : measure::variants_of(*kernel, sizeof(float), backends)) {
      rows.push_back({{"kernel", kernel->name},
                      {"backend", variant->backend},
                      {"variant", variant->name},
                      {"lesson", variant->lesson},
                      {"launch", knobs_text(variant->knobs)}});
      table.add({variant->backend, variant->name, variant->lesson, knobs_text(variant->knobs)});
    }
    tables.push_back(
        kernel->name + ": " + kernel->summary + "\n" +
        (table.empty() ? "No variant is built in for these back ends.\n" : table.text()));
  }
  return format == "table" ? joined(tables, "\n") : data_text("variants", rows, format);
}

}  // namespace launchlab::render
