#pragma once

#include "kernels/index.hpp"

namespace launchlab::kernels {

// One step of heat diffusion. Point (x, y, z) is element (z * ny + y) * nx + x. An inner point
// becomes own * itself + other * the sum of its six neighbours; a point on a face is copied.
template <class T>
struct Stencil {
  static constexpr const char* kernel = "stencil";
  Index nx;
  Index ny;
  Index nz;
  T own;
  T other;
  const T* in;
  T* out;
};

}  // namespace launchlab::kernels
