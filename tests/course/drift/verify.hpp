#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace launchlab::drift {

struct Findings {
  std::vector<std::string> drifts;
  std::vector<std::string> skips;
};

struct Settings {
  bool refresh = false;                  // rewrite the output, quotes and pictures that differ
  bool timings = true;                   // run the commands that are marked as varying
  std::vector<std::string> edited = {};  // skip what quotes or runs one of these files
};

// Holds a page's claims against the real thing.
Findings verify(const std::filesystem::path& page, const Settings& settings = {});

}  // namespace launchlab::drift
