#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "kernels/problem.hpp"
#include "measure/variant.hpp"

// Verifying and timing: the one place where either is done.
namespace launchlab::measure {

struct Entrant {
  const Variant* variant;
  Knobs knobs;
};

struct Effort {
  double budget = 2;  // seconds of timing for each entrant
  int rounds = 21;
};

struct Outcome {
  std::string refusal;  // why it did not run
  std::string fault;    // why it did not verify
  double setup_seconds = 0;
  std::vector<double> samples;  // seconds a call
};

struct Trial {
  std::vector<Outcome> outcomes;  // one for each entrant
  std::vector<double> copy_samples;
  std::size_t copy_bytes = 0;  // read and written
};

// Told what is happening now, many times a second.
using Progress = std::function<void(const std::string&)>;

// Thrown between calls once a deferred interrupt is pending.
struct Interrupted : std::exception {};

// Verifies each entrant, then times those that passed, and a plain copy, in shuffled rounds.
Trial run_trial(Device& device, kernels::Problem& problem, Index elements,
                const std::vector<Entrant>& entrants, const Effort& effort,
                const Progress& progress);

}  // namespace launchlab::measure
