#pragma once

#include <cstdint>
#include <vector>

#include "findings.hpp"

namespace launchlab::model::check {

// With tasks laid out in rows: those in rows top to bottom - 1 and columns left to right - 1, each
// done `times` times.
struct Rectangle {
  std::uint64_t top;
  std::uint64_t bottom;
  std::uint64_t left;
  std::uint64_t right;
  int times;
};

// The rectangles must hold no task from `tasks` on.
Coverage sweep(const std::vector<Rectangle>& rectangles, std::uint64_t row_length,
               std::uint64_t tasks);

}  // namespace launchlab::model::check
