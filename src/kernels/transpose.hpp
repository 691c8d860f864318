#pragma once

#include "kernels/index.hpp"

namespace launchlab::kernels {

// out[column * rows + row] = in[row * columns + column]
template <class T>
struct Transpose {
  static constexpr const char* kernel = "transpose";
  Index rows;
  Index columns;
  const T* in;
  T* out;
};

}  // namespace launchlab::kernels
