#pragma once

#include "results/portability.hpp"

namespace launchlab::results {

// Fills a study's `featured`, `scored` and `overall` from its problems.
void add_overall(Study& study);

}  // namespace launchlab::results
