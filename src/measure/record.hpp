#pragma once

#include <string>
#include <vector>

#include "measure/plan.hpp"
#include "results/result.hpp"

// From what a trial found to the plain structs of a result file.
namespace launchlab::measure {

// The machine, with the back ends that these cases use.
results::Machine describe_machine(const std::vector<Case>& cases);

// "saxpy, float, 1,024 elements"
std::string describe(const Case& on);

// `platform` is the user's name for the machine; empty for the device's own.
results::Result result_of(const Case& on, const kernels::Problem& problem, const Entrant& entrant,
                          const Outcome& outcome, const Trial& trial, const std::string& platform);

// Gives each Kokkos result of one case the ratio to its raw twin, where that ran too.
void pair_twins(std::vector<results::Result>& results);

}  // namespace launchlab::measure
