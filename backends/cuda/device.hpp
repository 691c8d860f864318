#pragma once

#include "measure/device.hpp"

namespace launchlab::cuda {

// The first visible GPU. Throws UnavailableError, saying why, if there is none that can be used.
measure::Device& device();

}  // namespace launchlab::cuda
