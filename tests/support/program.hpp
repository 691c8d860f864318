#pragma once

#include <string>

namespace launchlab::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs a line of sh, with this build's launchlab first on PATH.
Outcome shell(const std::string& line);

// shell("launchlab " + arguments)
Outcome run(const std::string& arguments);

}  // namespace launchlab::test
