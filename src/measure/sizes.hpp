#pragma once

#include <string>
#include <vector>

#include "kernels/problem.hpp"

// The sizes at which a kernel runs on a device.
namespace launchlab::measure {

struct Room {
  const kernels::Kernel& kernel;
  std::size_t element_bytes;
  const Device& device;
};

// Each text is a count, a shape, "max", a list of counts, or a sweep "A..B". A lone count is the
// edge of a square or a cube. No text gives the default, which is well out of cache. Throws
// InputError for a bad text.
std::vector<kernels::Size> sizes_from(const std::vector<std::string>& texts, const Room& room);

// Throws UnavailableError if the device has too little free memory.
void require_memory(const kernels::Size& size, const Room& room);

// "16384x16384"; empty for a vector.
std::string shape_text(const kernels::Kernel& kernel, const kernels::Size& size);

}  // namespace launchlab::measure
