#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trace.hpp"

// Guesses at the raw code that a Kokkos policy amounts to. Kokkos promises none of them, so each is
// put to the record before it is believed.
namespace launchlab::model {

struct Formula {
  std::vector<std::string> code;
  // Whether this code could have given the task to the thread that did it.
  std::function<bool(std::uint64_t task, const Visit& visit)> allows;
};

// The likeliest first. They refer to their arguments, which must outlive them.
std::vector<Formula> cuda_formulas(const TraceRequest& request, const TraceRecord& record);
std::vector<Formula> openmp_formulas(const TraceRequest& request, const TraceRecord& record);

}  // namespace launchlab::model
