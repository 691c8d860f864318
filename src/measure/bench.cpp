#include "measure/bench.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "measure/record.hpp"

namespace launchlab::measure {
namespace {

void run_case(const Case& on, const std::string& platform, results::Run& run,
              const Progress& progress) {
  progress("making the inputs");
  const auto problem = on.begin();
  const Trial trial =
      run_trial(*on.device, *problem, on.size.elements(), on.entrants, on.effort, progress);
  std::vector<results::Result> found;
  for (std::size_t e = 0; e < on.entrants.size(); ++e) {
    const Outcome& outcome = trial.outcomes[e];
    auto result = result_of(on, *problem, on.entrants[e], outcome, trial, platform);
    if (outcome.refusal.empty()) {
      found.push_back(std::move(result));
    } else {
      run.skipped.push_back({result.kernel, result.backend, result.variant, result.precision,
                             result.size, outcome.refusal});
    }
  }
  pair_twins(found);
  run.results.insert(run.results.end(), found.begin(), found.end());
}

}  // namespace

results::Run begin_run(const std::vector<Case>& cases, const std::string& command) {
  results::Run run;
  run.command = command;
  run.date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  run.complete = false;
  run.machine = describe_machine(cases);
  return run;
}

void run_cases(const std::vector<Case>& cases, const std::string& platform, results::Run& run,
               const Progress& progress, const std::function<void()>& save) {
  // A report takes each platform to be one device.
  const bool two_devices =
      std::ranges::any_of(cases, [&](const Case& on) { return on.device != cases.front().device; });
  for (std::size_t c = 0; c < cases.size(); ++c) {
    const Case& on = cases[c];
    const char* device = on.device->is_gpu() ? "gpu" : "cpu";
    const auto heading = fmt::format("[{}/{}] {} on the {}: ", c + 1, cases.size(), describe(on),
                                     on.device->is_gpu() ? "GPU" : "CPU");
    try {
      run_case(on, two_devices && !platform.empty() ? platform + "/" + device : platform, run,
               [&](const std::string& doing) { progress(heading + doing); });
    } catch (const Interrupted&) {
      return;
    }
    if (c + 1 < cases.size()) save();
  }
  run.complete = true;
}

}  // namespace launchlab::measure
