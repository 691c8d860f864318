#pragma once

#include <string>

#include "io/json.hpp"
#include "results/result.hpp"

namespace launchlab::results {

io::Json to_json(const Machine& machine);
io::Json to_json(const Result& result);

// A whole result file.
io::Json to_json(const Run& run);

}  // namespace launchlab::results
