#include <algorithm>

#include "render/palette.hpp"
#include "render/svg.hpp"
#include "render/sweep/view.hpp"

namespace launchlab::render {
namespace {

constexpr double cell_width = 60;
constexpr double cell_height = 26;
constexpr double left = 130;

// Returns the y below it.
double draw_map(Svg& svg, const HeatMap& map, const results::Tuning& sweep, double y) {
  const auto x_of = [](std::size_t column) {
    return left + cell_width * static_cast<double>(column);
  };
  svg.text(16, y, map.title, {.bold = true});
  svg.text(left, y, map.across.name);
  svg.text(left - 8, y + 18, map.down.name, {.anchor = Anchor::end});
  for (std::size_t column = 0; column < map.across.values.size(); ++column) {
    svg.text(x_of(column) + cell_width / 2, y + 18, std::to_string(map.across.values[column]),
             {.anchor = Anchor::middle});
  }
  y += cell_height;
  for (std::size_t row = 0; row < map.cells.size(); ++row, y += cell_height) {
    if (!map.down.values.empty()) {
      svg.text(left - 8, y + 17, std::to_string(map.down.values[row]), {.anchor = Anchor::end});
    }
    for (std::size_t column = 0; column < map.cells[row].size(); ++column) {
      const auto& point = *map.cells[row][column];
      const double heat = map.heat_of(point);
      const std::string fill = tinted(palette[0].hex, 1 - heat * heat * heat);
      svg.rect({x_of(column), y, cell_width, cell_height}, fill, "#DDDDDD",
               point.flags + (point.result ? "" : ": " + point.skipped));
      svg.text(x_of(column) + cell_width / 2, y + 17, cell_text(point),
               {.anchor = Anchor::middle,
                .fill = ink_on(fill),
                .bold = sweep.best && sweep.best->launch == point.flags});
    }
  }
  return y + 28;
}

}  // namespace

std::string sweep_svg(const results::Tuning& sweep) {
  Svg svg;
  const std::string title = sweep_title(sweep);
  svg.text(16, 26, title, {.size = 14, .bold = true});
  svg.text(16, 46, heat_key);
  double y = 76;
  for (const auto& map : heat_maps(sweep)) y = draw_map(svg, map, sweep, y);
  if (sweep.best) svg.text(16, y, "Best: " + sweep.best->launch, {.bold = true});
  const double maps_width =
      left + cell_width * static_cast<double>(sweep.axes.back().values.size());
  return svg.document(std::max(maps_width, 16 + text_width(title, 14)) + 16, y + 16, title);
}

}  // namespace launchlab::render
