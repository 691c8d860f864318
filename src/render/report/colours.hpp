#pragma once

#include <string>
#include <string_view>
#include <vector>

// One colour for each application, the same in every chart.
namespace launchlab::render {

// A colour for each name, no two alike among the first eight. "Kokkos tuned" is always blue, raw
// code orange and the vendors' libraries green.
std::vector<std::string_view> colours_for(const std::vector<std::string>& names);

}  // namespace launchlab::render
