// DPC++ on the CPU. Its threads are TBB's, and must share the processors fairly with OpenMP's.
#ifdef LAUNCHLAB_ON_DPCPP  // the linter also reads every file without DPC++
#include <cstddef>
#include <cstdlib>
#include <string>

#include "harness/backend.hpp"
#include "host/threads.hpp"
#include "model/error.hpp"
#include "sycl/implementation.hpp"
#include "sycl/processors.hpp"

namespace launchlab::sycl_kernels {
namespace {

void wake(sycl::queue& on) {
  const std::size_t threads = on.get_device().get_info<sycl::info::device::max_compute_units>();
  on.parallel_for(sycl::nd_range<1>(8 * threads, 1), [](sycl::nd_item<1>) {}).wait();
}

// The runtime's threads may use the processors that the thread which starts it may.
sycl::queue start_runtime() {
  setenv("DPCPP_CPU_NUM_CUS", std::to_string(host::max_cpu_threads()).c_str(), 1);
  const OnOpenmpProcessors everywhere;
  try {
    sycl::queue made(sycl::cpu_selector_v, sycl::property::queue::in_order());
    wake(made);
    return made;
  } catch (const sycl::exception& error) {
    throw UnavailableError(std::string("DPC++ found no CPU device. Install Intel's OpenCL runtime, "
                                       "and unset ONEAPI_DEVICE_SELECTOR. It said: ") +
                           error.what());
  }
}

void start() { queue(); }

// __INTEL_LLVM_COMPILER is 20250302 for release 2025.3.2.
std::string version() {
  constexpr int release = __INTEL_LLVM_COMPILER;
  return std::to_string(release / 10000) + "." + std::to_string(release / 100 % 100) + "." +
         std::to_string(release % 100);
}

void take_processors() {
  wait_for_other_threads_to_sleep();
  wake(queue());
}

void return_processors() {
  wait_for_other_threads_to_sleep();
  wake_openmp();
}

const RuntimeRegistration registration(backend, {.version = version,
                                                 .check = start,
                                                 .start = start,
                                                 .before_timing = take_processors,
                                                 .after_timing = return_processors});

}  // namespace

sycl::queue& on_dpcpp::queue() {
  static sycl::queue only = start_runtime();
  return only;
}

void on_dpcpp::require_same_threads() {
  if (host::cpu_threads() == host::max_cpu_threads()) return;
  throw InputError(
      "DPC++ cannot change its number of threads once it has started. Run with "
      "OMP_NUM_THREADS=" +
      std::to_string(host::cpu_threads()) + " instead.");
}

}  // namespace launchlab::sycl_kernels
#endif
