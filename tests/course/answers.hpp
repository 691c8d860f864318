#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "checker/cases.hpp"

namespace course::test {

struct Answer {
  std::string name;
  Cases cases;
  std::string hint = {};  // part of the first hint that it must earn; empty if it must pass
  double seconds_a_case = 120;
};

// For GoogleTest, which would otherwise print the bytes.
inline void PrintTo(const Answer& answer, std::ostream* out) { *out << answer.name; }

// Every solution, every starter, and plausible wrong answers.
std::vector<Answer> answers();

// course::submit, for files that are compiled without Kokkos.
[[noreturn]] void submit_to_kokkos(const Cases& cases);

}  // namespace course::test
