#pragma once

#include "measure/variant.hpp"

// The capstone as one more kernel for bench's harness, which verifies and times it like the rest.
namespace course {

template <class T>
struct CentreRows {
  static constexpr const char* kernel = "centre_rows";
  int rows;
  int columns;
  const T* in;
  T* out;
};

inline constexpr int gpu_team_size = 256;

// Each back end has one variant, which is therefore its fastest.
inline launchlab::measure::Ladder<CentreRows<float>> ladder_of(
    void (*run)(CentreRows<float>, launchlab::measure::Knobs)) {
  return {{"tuned", "the capstone", run}};
}

}  // namespace course
