#pragma once

#include "kernels/index.hpp"

namespace launchlab::kernels {

// y[i] += a * x[i]
template <class T>
struct Saxpy {
  static constexpr const char* kernel = "saxpy";
  Index n;
  T a;
  const T* x;
  T* y;
};

}  // namespace launchlab::kernels
