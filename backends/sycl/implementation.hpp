#pragma once

// The files of this folder are compiled once for each implementation of SYCL and each device. This
// header says which: submit to queue(), and register the variants under `backend`.

#ifdef LAUNCHLAB_ON_DPCPP
#include <sycl/sycl.hpp>

// nvcc needs a mark on the code that runs on a GPU. A SYCL compiler finds it by itself.
#define LAUNCHLAB_LAMBDA [=]
#define LAUNCHLAB_FUNCTION inline

namespace launchlab::sycl_kernels {
inline namespace on_dpcpp {
inline constexpr const char* backend = "sycl-cpu";
inline constexpr bool on_gpu = false;
inline constexpr int most_resident = 1024;       // work-items in a GPU's multiprocessor
inline constexpr bool vectors_by_memcpy = true;  // its vec::load goes an element at a time

// In order. It has all of the program's CPU threads, since DPC++ settles their number as it starts.
sycl::queue& queue();

// Throws InputError if the other back ends are now using fewer.
void require_same_threads();
}  // namespace on_dpcpp
}  // namespace launchlab::sycl_kernels

#else
#ifndef LAUNCHLAB_ON_CUDA
#define LAUNCHLAB_SYCL_ON_HOST
#endif
#include <launchlab/portable/sycl.hpp>

#include "harness/variant.hpp"
#include "kokkos/policies.hpp"

namespace launchlab::sycl_kernels {
namespace {
inline constexpr bool on_gpu = kokkos::on_gpu;
inline constexpr const char* backend = on_gpu ? "layer-cuda" : "layer-openmp";
inline constexpr int most_resident = kokkos::most_resident;
inline constexpr bool vectors_by_memcpy = false;  // GCC would copy them through the stack

inline sycl::queue queue() { return sycl::queue(kokkos::space(), label()); }
inline void require_same_threads() {}
}  // namespace
}  // namespace launchlab::sycl_kernels
#endif
