#pragma once

#include <vector>

#include "cli/command.hpp"
#include "model/mapping.hpp"

// The options that describe a launch, for every command that takes one.
namespace launchlab::cli {

// --blocks, --threads and --tasks
std::vector<Option> launch_options();
model::Launch launch_from(const Arguments& arguments);

// The same, and --distribution
std::vector<Option> mapping_options();
model::Mapping mapping_from(const Arguments& arguments);

}  // namespace launchlab::cli
