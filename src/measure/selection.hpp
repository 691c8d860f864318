#pragma once

#include <string>
#include <vector>

#include "kernels/problem.hpp"
#include "measure/backend.hpp"
#include "measure/variant.hpp"

// From the names that a user typed to the things that they name. An unknown name throws InputError.
namespace launchlab::measure {

// "all" stands for every kernel.
std::vector<const kernels::Kernel*> kernels_named(const std::vector<std::string>& names);

// "cpu", "gpu" and "all" stand for the back ends of that kind, whether or not they can run. No
// names is "all".
std::vector<const Backend*> backends_named(const std::vector<std::string>& names);

// Those of them that can run here. Throws UnavailableError if one that was
// named by itself cannot.
std::vector<const Backend*> runnable_backends(const std::vector<std::string>& names);

// Element sizes. "all" stands for both.
std::vector<std::size_t> precisions_named(const std::vector<std::string>& names);
std::string precision_name(std::size_t element_bytes);

// Counts, "max", or a doubling sweep "1..max". No text gives all the threads.
std::vector<int> cpu_threads_named(const std::vector<std::string>& texts);

// The variants of one kernel and precision on these back ends, in the order of the back ends.
std::vector<const Variant*> variants_of(const kernels::Kernel& kernel, std::size_t element_bytes,
                                        const std::vector<const Backend*>& backends);

// The names, as the variants of these kernels on these back ends spell them; empty for all.
std::vector<std::string> variants_named(const std::vector<std::string>& names,
                                        const std::vector<const kernels::Kernel*>& kernels,
                                        const std::vector<const Backend*>& backends);

// Throws UnavailableError for a variant that only back ends which cannot run here have.
void require_runnable(const std::vector<std::string>& variants,
                      const std::vector<const kernels::Kernel*>& kernels,
                      const std::vector<const Backend*>& backends);

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  for (const auto& item : range) {
    if (item == value) return true;
  }
  return false;
}

}  // namespace launchlab::measure
