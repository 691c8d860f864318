#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "support/paths.hpp"
#include "support/program.hpp"
#include "text/escape.hpp"

// Students edit the exercises in place, and the tests that expect one as it was shipped then skip.
// starters.sha256 tells which are edited, and scripts/lint checks that it is up to date.
namespace launchlab::test {

// The listed files that are changed or gone, by their paths from `root`.
inline std::vector<std::string> edited_starters(const std::string& root = source_dir()) {
  const std::string report =
      shell("cd " + text::escape_shell(root) +
            " && LC_ALL=C sha256sum --check --quiet tests/course/starters.sha256")
          .out;
  std::vector<std::string> paths;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);)
    paths.push_back(line.substr(0, line.find(':')));
  return paths;
}

}  // namespace launchlab::test

#define SKIP_IF_EDITED(path)                                              \
  if (std::ranges::count(::launchlab::test::edited_starters(), path) > 0) \
  GTEST_SKIP() << (path) << " has been edited"
