#include "render/check/view.hpp"
#include "render/launch_text.hpp"
#include "render/text.hpp"

namespace launchlab::render {
namespace {

using namespace model::check;

std::string loop_json(const Loop& loop) {
  return fmt::format(R"({{"index_type": "{}", "index": {}, "step": {}, "guard": {}}})",
                     name_of(loop.type), json_string(loop.index),
                     loop.step ? json_string(*loop.step) : "null", loop.guard);
}

std::string fault_json(const model::Launch& launch, const Fault& fault) {
  std::vector<std::string> threads;
  threads.reserve(fault.threads.size());
  for (const model::Wide k : fault.threads) {
    threads.push_back(fmt::format("{{{}}}", thread_members(launch, k)));
  }
  return fmt::format(R"({{"kind": "{}", "message": {}, "i": {}, "threads": [{}]}})", fault.kind,
                     json_string(fault.message), fault.index ? signed_text(*fault.index) : "null",
                     joined(threads, ", "));
}

std::string coincidence_json(const Coincidence& other) {
  return fmt::format(R"({{"because": "{}", "launch": {}, "tasks": {}}})", coincidence_text(other),
                     launch_json(other.launch), other.tasks);
}

std::string list_json(const std::vector<std::string>& items) {
  return items.empty() ? "[]" : "[\n    " + joined(items, ",\n    ") + "\n  ]";
}

}  // namespace

void write_check_json(io::Output& output, const CheckView& view) {
  const auto& [found, enumerated, coincidence, right_loop] = view.verdict;
  JsonWriter json(output, "check");
  add_launch(json, view.launch, view.tasks);
  json.raw("loop", loop_json(view.loop));
  json.flag("ok", found.ok());
  json.count("missed", found.tasks.missed);
  json.count("repeated", found.tasks.repeated);
  json.count("out_of_bounds", found.out_of_bounds);
  json.flag("overflow", found.overflow());
  json.flag("never_ends", found.endless.has_value());
  json.text("method", enumerated ? "enumerated" : "closed form");

  std::vector<std::string> faults;
  for (const Fault& fault : faults_of(view)) faults.push_back(fault_json(view.launch, fault));
  json.raw("findings", list_json(faults));
  json.raw("coincidence", coincidence ? coincidence_json(*coincidence) : "null");
  auto warnings = warnings_of(view);
  for (auto& warning : warnings) warning = json_string(warning);
  json.raw("warnings", list_json(warnings));
  json.raw("right_loop", right_loop ? loop_json(*right_loop) : "null");
  json.finish();
}

}  // namespace launchlab::render
