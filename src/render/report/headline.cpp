// The one chart that sums a study up.
#include <algorithm>

#include <fmt/core.h>

#include "model/names.hpp"
#include "render/palette.hpp"
#include "render/report/chart.hpp"
#include "render/report/colours.hpp"
#include "render/report/formats.hpp"
#include "results/applications.hpp"
#include "results/merge.hpp"

namespace launchlab::render {
namespace {

using results::Cell;
using results::Problem;
using results::Study;

constexpr double width = 900;
constexpr double left = 58;
constexpr double plot_height = 150;
constexpr std::size_t most_platforms = 16;
constexpr std::size_t most_problems = 24;
constexpr std::size_t problems_in_a_row = 6;

// The raw back ends share one bar, since a platform runs only one of them.
std::vector<std::string> series_of(const Study& study) {
  std::vector<std::string> names;
  for (const auto& score : study.overall) names.push_back(score.application);
  if (std::ranges::find(names, results::best_raw) != names.end()) {
    std::erase_if(names, [](const std::string& name) { return name.starts_with("raw "); });
  }
  std::ranges::stable_sort(names, {}, [](const std::string& name) {
    return name == results::kokkos_idiomatic   ? 0
           : name == results::kokkos_tuned     ? 1
           : name == results::vendor_libraries ? 3
                                               : 2;
  });
  names.resize(std::min(names.size(), palette.size()));
  return names;
}

// Two short lines: "spmv banded" and "double, 67,108,608".
std::pair<std::string, std::string> caption_of(const Problem& problem) {
  std::string name = problem.family;
  std::string details(model::trim(std::string_view(problem.name).substr(name.size())));
  if (details.ends_with(')')) details = results::size_text(problem.size);
  if (!details.empty() && (name.ends_with(" float") || name.ends_with(" double"))) {
    const std::size_t space = name.rfind(' ');
    details = name.substr(space + 1) + ", " + details;
    name.resize(space);
  }
  return {name, details};
}

class Headline {
 public:
  explicit Headline(const Study& study)
      : study_(study),
        names_(series_of(study)),
        colours_(colours_for(names_)),
        panels_(std::min(study.platforms.size(), most_platforms)) {
    cut_ = panels_.size() < study.platforms.size();
    for (const auto& feature : study.featured) {
      for (const std::size_t platform : feature.platforms) {
        if (platform >= panels_.size()) continue;
        cut_ = cut_ || panels_[platform].size() == most_problems;
        if (panels_[platform].size() < most_problems)
          panels_[platform].push_back(&study.problems[feature.problem]);
      }
    }
    each_cell([this](const Cell& cell) { ceilings_ = ceilings_ && cell.architectural; });
    each_cell([this](const Cell& cell) { greatest_ = std::max(greatest_, percent(cell)); });
  }

  std::string svg() {
    const std::string title = ceilings_ ? "Bandwidth as a share of each platform's ceiling"
                                        : "Speed as a share of the best result on each platform";
    svg_.text(8, 22, title, {.size = 16, .bold = true});
    std::vector<LegendEntry> legend;
    legend.reserve(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) {
      legend.push_back(
          {names_[i] == results::best_raw ? "best raw CUDA or OpenMP" : names_[i], colours_[i]});
    }
    y_ = 32 + draw_legend(svg_, legend, 32, width);
    for (std::size_t platform = 0; platform < panels_.size(); ++platform) {
      svg_.text(8, y_ + 24, fitted(study_.platforms[platform], width - 40, 14),
                {.size = 14, .bold = true});
      y_ += 26;
      const auto& problems = panels_[platform];
      const std::size_t rows = (problems.size() + problems_in_a_row - 1) / problems_in_a_row;
      for (std::size_t row = 0; row < rows; ++row) {
        draw_row(platform, problems.size() * row / rows, problems.size() * (row + 1) / rows);
      }
    }
    if (cut_)
      svg_.text(8, y_ += 16,
                "There are more results than one chart can hold; --format csv has them all.");
    return svg_.document(width, y_ + 8, title);
  }

 private:
  const Cell* cell_of(const Problem& problem, const std::string& name, std::size_t platform) const {
    const auto score = std::ranges::find(problem.scores, name, &results::Score::application);
    return score == problem.scores.end() ? nullptr : score->on(platform);
  }

  template <class Visit>
  void each_cell(Visit visit) const {
    for (std::size_t platform = 0; platform < panels_.size(); ++platform) {
      for (const Problem* problem : panels_[platform]) {
        for (const auto& name : names_) {
          if (const Cell* cell = cell_of(*problem, name, platform)) visit(*cell);
        }
      }
    }
  }

  double percent(const Cell& cell) const {
    return 100 * (ceilings_ ? *cell.architectural : cell.efficiency);
  }

  void draw_row(std::size_t platform, std::size_t first, std::size_t last) {
    const double bottom = y_ + 20 + plot_height;
    const auto y_of = [&](double value) { return bottom - plot_height * value / greatest_; };
    for (const double tick : Scale(greatest_).ticks) {
      if (tick > greatest_) continue;
      svg_.line(left, y_of(tick), width - 8, y_of(tick),
                tick == 0     ? ink_colour
                : tick == 100 ? "#888888"
                              : grid_colour);
      svg_.text(left - 6, y_of(tick) + 4, fmt::format("{:g}", tick), {.anchor = Anchor::end});
    }
    svg_.raw(R"svg(<g transform="rotate(-90)">)svg");
    svg_.text(-(bottom - plot_height / 2), 18, ceilings_ ? "% of ceiling" : "% of best",
              {.anchor = Anchor::middle});
    svg_.raw("</g>\n");

    const double slot = (width - 8 - left) / static_cast<double>(last - first);
    const double bar =
        std::min(56.0, slot * 0.8 / static_cast<double>(std::max<std::size_t>(names_.size(), 1)));
    const TextStyle small{.size = bar < 22 ? 8.0 : 11.0, .anchor = Anchor::middle};
    for (std::size_t p = first; p < last; ++p) {
      const Problem& problem = *panels_[platform][p];
      const double centre = left + slot * (static_cast<double>(p - first) + 0.5);
      double x = centre - bar * static_cast<double>(names_.size()) / 2;
      for (std::size_t i = 0; i < names_.size(); ++i, x += bar) {
        const Cell* cell = cell_of(problem, names_[i], platform);
        const double value = cell != nullptr ? percent(*cell) : 0;
        if (cell != nullptr)
          svg_.rect({x + 1, y_of(value), bar - 2, bottom - y_of(value)}, colours_[i], "none",
                    names_[i]);
        // A white ground keeps the grid from striking through the figure.
        svg_.rect({x + 2, y_of(value) - 14, bar - 4, 13}, "#FFFFFF");
        svg_.text(x + bar / 2, y_of(value) - 4,
                  cell != nullptr ? fmt::format("{:.0f}", value) : "–", small);
      }
      const auto [name, details] = caption_of(problem);
      svg_.text(centre, bottom + 16, fitted(name, slot, 11), centred);
      svg_.text(centre, bottom + 30, fitted(details, slot, 10.5),
                {.size = 11, .anchor = Anchor::middle, .fill = "#555555"});
    }
    y_ = bottom + 34;
  }

  const Study& study_;
  std::vector<std::string> names_;
  std::vector<std::string_view> colours_;
  std::vector<std::vector<const Problem*>> panels_;
  bool ceilings_ = true;
  bool cut_ = false;
  double greatest_ = 100;
  Svg svg_;
  double y_ = 0;
};

}  // namespace

std::string headline_svg(const Study& study) { return Headline(study).svg(); }

}  // namespace launchlab::render
