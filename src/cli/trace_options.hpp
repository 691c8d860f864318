#pragma once

#include <vector>

#include "cli/command.hpp"
#include "model/trace/request.hpp"

// The options that say what `trace` is to run.
namespace launchlab::cli {

std::vector<Option> trace_options();
model::TraceRequest trace_request_from(const Arguments& arguments);

}  // namespace launchlab::cli
