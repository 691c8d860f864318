#pragma once

#include <functional>

#include "checker/cases.hpp"
#include "checker/verdict.hpp"

// An answer runs in a process of its own, so that a crash or a hang is one more failed check. It
// tells its supervisor how it is getting on in lines of "WORD TEXT":
//   case NAME (for each case), then ready BACKEND or unavailable WHY, then passed or failed HINT.
namespace course {

inline constexpr int report_descriptor = 3;
inline constexpr std::size_t max_output_bytes = 8192;

// The child's side. `start` is called once the back end is running.
[[noreturn]] void run_trial(const Cases& cases, const char* backend, void (*start)());

// Forks, calls `child`, which must end in run_trial, and adds what it reports to `verdict`. Throws
// UnavailableError if the back end cannot run. The caller must not have started CUDA or OpenMP:
// neither survives a fork.
void supervise(const std::function<void()>& child, double seconds_a_case, Verdict& verdict);

}  // namespace course
