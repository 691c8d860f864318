#pragma once

#include <string>

#include "checker/examiner/verdict.hpp"
#include "host/process.hpp"

namespace course {

// A student's file as UTF-8, however it was saved. Throws InputError if it is not text, or is over
// 1 MiB.
std::string read_answer(const std::string& file);

// Whether this build has the simulated GPU for Kokkos answers, which needs a Kokkos for the CPU.
bool can_simulate_kokkos();

// A student's file, compiled in a folder of its own, so that many can be checked at once.
class CompiledAnswer {
 public:
  // A file that does not compile is no error here. Throws UnavailableError without the compiler.
  CompiledAnswer(int exercise, Language language, const std::string& file);

  Verdict judge(double seconds_a_case) const;

 private:
  // Each gives the compiler's messages, and throws Failure with them if it refuses the file.
  std::string compile_kokkos(const std::string& text);
  std::string compile_library(const std::string& text);
  std::string compile_cuda(const std::string& text);
  void run_cuda(double seconds_a_case, Verdict& verdict) const;

  launchlab::host::TemporaryFolder folder_;
  std::string source_;
  std::string program_;
  Verdict compiled_;
};

// Adds a failed check, whose hint is the first error among a compiler's messages.
void add_failed_build(const std::string& check, const std::string& messages, Verdict& verdict);

}  // namespace course
