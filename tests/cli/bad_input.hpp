#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/program.hpp"

namespace launchlab::test {

// `launchlab ARGUMENTS` must end with status 2 and this in its message, before any output.
inline void expect_bad_input(const std::string& arguments, const std::string& message) {
  const auto outcome = run(arguments);
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  EXPECT_EQ(outcome.out, "") << arguments;
}

}  // namespace launchlab::test
