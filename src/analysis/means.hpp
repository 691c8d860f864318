#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "analysis/portability.hpp"

// The report's means, and from cells to a score: shared by one problem and the whole study.
namespace launchlab::analysis {

class HarmonicMean {
 public:
  void add(std::optional<double> value) {
    if (!value) return;
    inverses_ += 1 / *value;
    ++count_;
  }
  std::size_t count() const { return count_; }
  double value() const { return count_ > 0 ? static_cast<double>(count_) / inverses_ : 0; }

 private:
  double inverses_ = 0;
  std::size_t count_ = 0;
};

class GeometricMean {
 public:
  void add(double value) {
    logarithms_ += std::log(value);
    ++count_;
  }
  double value() const {
    return count_ > 0 ? std::exp(logarithms_ / static_cast<double>(count_)) : 0;
  }

 private:
  double logarithms_ = 0;
  std::size_t count_ = 0;
};

struct Means {
  HarmonicMean application;
  HarmonicMean architectural;

  void add(const Cell& cell) {
    if (cell.count == 0) return;
    application.add(cell.efficiency);
    architectural.add(cell.architectural);
  }

  std::optional<double> against_ceiling() const {
    if (architectural.count() == 0 || architectural.count() < application.count()) return {};
    return architectural.value();
  }

  void fill(Score& score, std::size_t possible) const {
    score.supported = application.count();
    score.possible = possible;
    score.pp_supported = application.value();
    score.pp = score.supported == possible ? score.pp_supported : 0;
    score.pp_architectural = against_ceiling();
    if (score.pp_architectural && score.supported < possible) score.pp_architectural = 0;
  }
};

inline void rank(std::vector<Score>& scores) {
  std::ranges::stable_sort(scores, std::greater(), [](const Score& score) {
    return std::tuple(score.pp, score.supported, score.pp_supported);
  });
}

}  // namespace launchlab::analysis
