#include <gmock/gmock.h>

#include "support/program.hpp"

namespace launchlab::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

TEST(Program, PrintsItsVersion) {
  EXPECT_THAT(run("--version").out, MatchesRegex("launchlab [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST(Program, TakesFilesAfterTwoDashes) {
  const auto outcome = run("report -- hopper");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Kokkos tuned"));
}

TEST(Program, RefusesAnUnknownCommand) {
  const auto outcome = run("frobnicate");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("unknown command 'frobnicate'"));
  EXPECT_EQ(outcome.out, "");
}

}  // namespace
}  // namespace launchlab::test
