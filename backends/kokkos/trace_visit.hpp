#pragma once

#include <cstdint>

#include "kokkos/space.hpp"
#include "openmp/trace_visit.hpp"

#ifdef LAUNCHLAB_ON_CUDA
#include "cuda/trace_visit.hpp"
#endif

// A trace is there to look beneath the abstraction, so these kernels alone read CUDA's built-ins
// and OpenMP's thread numbers.
namespace launchlab::kokkos {

#ifdef LAUNCHLAB_ON_CUDA
inline namespace on_cuda {

KOKKOS_INLINE_FUNCTION void sign([[maybe_unused]] const model::TraceLog& log,
                                 [[maybe_unused]] std::uint64_t task,
                                 [[maybe_unused]] std::uint64_t k) {
  KOKKOS_IF_ON_DEVICE((cuda::sign(log, task, k);))
}

// With the index of the thread that Kokkos really used.
KOKKOS_INLINE_FUNCTION void sign([[maybe_unused]] const model::TraceLog& log,
                                 [[maybe_unused]] std::uint64_t task) {
  KOKKOS_IF_ON_DEVICE((cuda::sign(log, task, cuda::thread_in_grid());))
}

}  // namespace on_cuda
#else
inline namespace on_openmp {

using openmp::sign;

// With the index of the thread that Kokkos really used.
inline void sign(const model::TraceLog& log, std::uint64_t task) {
  sign(log, task, static_cast<std::uint64_t>(omp_get_thread_num()));
}

}  // namespace on_openmp
#endif

}  // namespace launchlab::kokkos
