#pragma once

#include <stdexcept>

namespace launchlab {

// What the user gave cannot be used. The message names the cause and the mend. Exit status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A back end, a device or memory is not available. Exit status 3.
struct UnavailableError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace launchlab
