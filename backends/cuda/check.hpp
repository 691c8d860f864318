#pragma once

#include <string>

#include <cuda_runtime_api.h>

#include "model/error.hpp"

namespace launchlab::cuda {

inline void check(cudaError_t status, const std::string& doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next check would report it again
  const std::string message = "CUDA failed " + doing + ": " + cudaGetErrorString(status) + ".";
  if (status == cudaErrorInvalidConfiguration || status == cudaErrorLaunchOutOfResources) {
    throw InputError(message + " Use smaller blocks.");
  }
  throw UnavailableError(message);
}

}  // namespace launchlab::cuda
