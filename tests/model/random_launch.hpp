#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "model/mapping.hpp"

namespace launchlab::model {

// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    return low + engine_() % (high - low + 1);
  }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[between(0, choices.size() - 1)];
  }

  Launch small_launch() {
    if (between(0, 2) == 0) return {{between(1, 40)}, {between(1, 3)}};
    if (between(0, 1) == 0) return {{between(1, 6)}, {between(1, 100)}};
    return {{between(1, 3), between(1, 2), between(1, 2)},
            {between(1, 9), between(1, 3), between(1, 3)}};
  }

  Mapping small_mapping() {
    const Launch launch = small_launch();
    const auto threads = static_cast<std::uint64_t>(launch.total_threads());
    const auto tasks = pick<std::uint64_t>(
        {between(0, threads), threads * between(0, 3), between(0, 1500), between(0, 1500)});
    return {launch, tasks, distributions[between(0, distributions.size() - 1)].value};
  }

 private:
  std::mt19937_64 engine_;
};

inline std::string describe(const Mapping& mapping) {
  return to_string(mapping.launch().blocks()) + " x " + to_string(mapping.launch().threads()) +
         ", " + std::to_string(mapping.tasks()) + " " +
         std::string(name_of(mapping.distribution()));
}

}  // namespace launchlab::model
