#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/result.hpp"

// What `tune` finds.
namespace launchlab::results {

inline constexpr const char* not_reached = "time ran out first. Raise --budget.";

struct TuningAxis {
  std::string name;  // "threads", "tile_x"
  std::vector<std::int64_t> values;
};

struct TuningPoint {
  std::vector<std::int64_t> at;  // a value for each axis
  std::string flags;
  std::optional<Result> result = {};  // nothing if it did not run
  std::string skipped = {};           // and then, why
};

struct Tuning {
  std::string problem;  // "saxpy, float, 1,024 elements"
  std::string bench;    // the command that runs this variant, less its launch
  std::string backend;
  std::string variant;
  std::string platform;
  std::vector<TuningAxis> axes;
  std::vector<TuningPoint> points;
  bool complete = true;  // false if time ran out, or it was interrupted

  // From the play-off, in which both ran in the same rounds.
  std::optional<Result> best;
  std::optional<Result> usual;  // the variant's own launch
};

}  // namespace launchlab::results
