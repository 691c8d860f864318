#pragma once

#include <map>
#include <string>
#include <vector>

#include "measure/plan.hpp"
#include "results/tuning.hpp"

namespace launchlab::measure {

// The values to try, as typed, by flag. A knob with none is swept around the variant's own value.
using Candidates = std::map<std::string, std::vector<std::string>>;

// The one case and variant that a request to tune means: of several back ends, Kokkos's, on the GPU
// if there is one. Throws InputError if the request leaves more open than that.
Case case_to_tune(const std::vector<Case>& cases);

// Verifies and times points nearest to the variant's own launch first, for about `seconds`, and
// then times the leaders against each other. An interrupt ends the sweep early.
results::Tuning tune(const Case& on, const Candidates& candidates, double seconds,
                     const std::string& platform, const Progress& progress);

}  // namespace launchlab::measure
