#pragma once

namespace launchlab::kernels {

// Neighbouring elements that move in one instruction. The alignment is what allows that; every
// array here starts on a multiple of 256 bytes.
template <class T, int bytes = 16>
struct alignas(bytes) Pack {
  static constexpr int width = bytes / sizeof(T);
  T at[width];
};

}  // namespace launchlab::kernels
