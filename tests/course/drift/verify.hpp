#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace launchlab::drift {

struct Findings {
  std::vector<std::string> drifts;
  std::vector<std::string> skips;
};

// Holds a page's claims against the real thing. With `refresh`, output, quotes and pictures that
// differ are rewritten instead of reported.
Findings verify(const std::filesystem::path& page, bool refresh);

}  // namespace launchlab::drift
