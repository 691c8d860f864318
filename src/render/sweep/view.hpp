#pragma once

#include <string>
#include <vector>

#include "results/sweep.hpp"

namespace launchlab::render {

// A sweep laid flat: its last axis but one down, and its last across. With three axes, the first
// gives a map each.
struct HeatMap {
  std::string title;  // "tile_x 32"; empty if there is only one map
  results::SweepAxis down;
  results::SweepAxis across;
  std::vector<std::vector<const results::SweepPoint*>> cells;
};

// Rows and maps in which nothing ran are left out.
std::vector<HeatMap> heat_maps(const results::Sweep& sweep);

// The point's rate over the fastest point's; 0 if it has none.
double heat_of(const results::SweepPoint& point, const results::Sweep& sweep);

// Its rate, or a mark for why it has none.
std::string cell_text(const results::SweepPoint& point);
inline constexpr const char* heat_key = "GB/s.  x: illegal.  .: not reached.  !: wrong result.";

std::string sweep_title(const results::Sweep& sweep);

std::string sweep_table(const results::Sweep& sweep, bool colour);
std::string sweep_svg(const results::Sweep& sweep);
std::string sweep_csv(const results::Sweep& sweep);
std::string sweep_json(const results::Sweep& sweep, const results::Run& run);

}  // namespace launchlab::render
