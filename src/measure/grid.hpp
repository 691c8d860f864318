#pragma once

#include <vector>

#include "measure/tune.hpp"

namespace launchlab::measure {

// The launches that a sweep can try.
struct Grid {
  std::vector<results::TuningAxis> axes;
  std::vector<Index Knobs::*> members;  // one for each axis
  std::vector<Knobs> points;            // nearest to the variant's own launch first
};

inline constexpr std::size_t max_grid_points = 10'000;

// Throws InputError for a bad candidate, or one for a knob that the variant lacks.
Grid grid_around(const Knobs& own, const Candidates& candidates);

}  // namespace launchlab::measure
