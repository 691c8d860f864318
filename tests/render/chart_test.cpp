#include "render/report/chart.hpp"

#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "render/palette.hpp"
#include "render/report/colours.hpp"

namespace launchlab::render {
namespace {

TEST(Chart, AnAxisCoversItsValuesInAFewRoundSteps) {
  EXPECT_THAT(Scale(100).ticks, testing::ElementsAre(0, 20, 40, 60, 80, 100));
  for (int power = -40; power < 80; ++power) {
    const double greatest = std::pow(1.37, power);
    const Scale scale(greatest);
    EXPECT_GE(scale.top, greatest);
    EXPECT_THAT(scale.ticks.size(), testing::AllOf(testing::Ge(4), testing::Le(7))) << greatest;
  }
}

TEST(Chart, ShortensLabelsByWholeCharacters) {
  EXPECT_EQ(fitted("short", 100), "short");
  EXPECT_EQ(fitted("\u00E9\u00E9\u00E9\u00E9\u00E9", 23), "\u00E9\u00E9\u2026");
}

TEST(Chart, EightApplicationsGetEightColours) {
  const auto colours = colours_for(
      {"a", "raw CUDA", "b", "Kokkos x", "Kokkos y", "raw OpenMP", "c", "Kokkos tuned"});
  EXPECT_EQ(std::set(colours.begin(), colours.end()).size(), 8);
  EXPECT_EQ(colours.back(), palette[0].hex);
}

}  // namespace
}  // namespace launchlab::render
