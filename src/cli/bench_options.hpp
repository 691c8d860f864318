#pragma once

#include <vector>

#include "cli/command.hpp"
#include "measure/plan.hpp"

// What `bench` and `tune` share.
namespace launchlab::cli {

// Which kernel runs where, and on what.
std::vector<Option> problem_options();

// The launch knobs, each with `note` after its help.
std::vector<Option> knob_options(const std::string& note);

// Everything but the knobs, whose values the two commands read differently.
measure::SuiteEntry request_from(const Arguments& arguments);

std::string platform_from(const Arguments& arguments);

// Throws, saying why, if a plan came to nothing.
void require_cases(const std::vector<measure::Case>& cases, const measure::SuiteEntry& request);

// The status of a run that a signal stopped, as a shell would give it; 0 if none did.
int interrupt_status();

}  // namespace launchlab::cli
