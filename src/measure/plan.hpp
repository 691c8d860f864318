#pragma once

#include <memory>
#include <string>
#include <vector>

#include "measure/backend.hpp"
#include "measure/suite.hpp"
#include "measure/trial.hpp"

namespace launchlab::measure {

// One problem on one device, and the variants that will be compared on it.
struct Case {
  const kernels::Kernel* kernel;
  std::size_t element_bytes;
  kernels::Size size;
  Device* device;
  int cpu_threads;  // 0 on a GPU
  std::vector<Entrant> entrants;
  Effort effort;

  // Starts its back ends, sets the CPU's threads, and allocates its arrays.
  std::unique_ptr<kernels::Problem> begin() const;
};

// What one request comes to; nothing if none of its back ends can run here. Bad input (InputError)
// and a missing device or too little memory (UnavailableError) are found here, before any work.
std::vector<Case> plan(const SuiteEntry& request);

// The same for a suite. The kernels, back ends and variants of `flags` narrow each entry, and its
// other settings replace the entry's.
std::vector<Case> plan(const Suite& suite, const SuiteEntry& flags);

// The request's launch flags that no variant in these cases has.
std::vector<std::string> idle_flags(const std::vector<Case>& cases, const SuiteEntry& request);

}  // namespace launchlab::measure
