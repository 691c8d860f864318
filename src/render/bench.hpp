#pragma once

#include <string>

#include "results/result.hpp"

namespace launchlab::render {

// A table for each problem on each device.
std::string bench_table(const results::Run& run);

// A row for each result, under the names of its JSON keys.
std::string bench_csv(const results::Run& run);

}  // namespace launchlab::render
