#include "render/report/colours.hpp"

#include <array>

#include "render/palette.hpp"

namespace launchlab::render {

std::vector<std::string_view> colours_for(const std::vector<std::string>& names) {
  struct Habit {
    std::string_view start;
    std::size_t colour;
  };
  constexpr std::array<Habit, 6> habits{
      {{"Kokkos tuned", 0}, {"Kokkos", 4}, {"best raw", 1}, {"raw", 1}, {"raw", 5}, {"vendor", 2}}};
  // Yellow is faint on white, so it comes last.
  std::vector<std::size_t> unused{0, 1, 2, 3, 4, 5, 7, 6};
  std::vector<std::string_view> colours(names.size());
  for (const auto& [start, colour] : habits) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (colours[i].empty() && names[i].starts_with(start) && std::erase(unused, colour) > 0) {
        colours[i] = palette[colour].hex;
      }
    }
  }
  std::size_t next = 0;
  for (auto& colour : colours) {
    if (colour.empty()) colour = palette[unused[next++ % unused.size()]].hex;
  }
  return colours;
}

}  // namespace launchlab::render
