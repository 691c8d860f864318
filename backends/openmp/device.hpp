#pragma once

#include "measure/device.hpp"

namespace launchlab::openmp {

measure::Device& device();

}  // namespace launchlab::openmp
