#pragma once

#include "candidates.hpp"

namespace launchlab::portable::mapping {

// Finds the fastest candidate, from one trial a call. A GPU's times come late, perhaps only after
// the last trial, so it never needs a time to go on.
class search {
 public:
  static constexpr int most_calls = 48;
  static constexpr int none = -1;

  explicit search(const candidates& all) : all_(all), is_open_(all.size() > 1) {}

  // The candidate that this call should time, or `none` to use best() untimed.
  LAUNCHLAB_RARE int next() {
    // The first call loads the kernel and touches fresh pages, so its time would mislead.
    if (!is_open_ || ++calls_ == 1) return none;
    const int trial = is_brief() ? none : worth_timing();
    if (trial != none) {
      ++results_[trial].started;
      ++pending_;
    }
    is_open_ = calls_ < most_calls && pending_ > 0;
    return trial;
  }

  // Launches differ in size, so they are compared by their time a task.
  LAUNCHLAB_RARE void record(int trial, double seconds, double tasks) {
    --pending_;
    if (seconds > longest_) longest_ = seconds;
    result& own = results_[trial];
    int place = own.count++;
    for (; place > 0 && own.times[place - 1] > seconds / tasks; --place) {
      own.times[place] = own.times[place - 1];
    }
    own.times[place] = seconds / tasks;
    best_ = fastest(all_.size(), none);
  }

  const choice& operator[](int trial) const { return all_[trial].mapping; }
  const choice& best() const { return (*this)[best_]; }
  bool is_settled() const { return !is_open_ && pending_ == 0; }
  int calls() const { return calls_; }

 private:
  static constexpr int repeats = 3;

  struct result {
    double times[repeats] = {};  // in order
    int count = 0;
    int started = 0;
    bool dropped = false;
  };

  // The median, so that neither one lucky call nor one interrupted call decides. The default keeps
  // its place unless it is clearly beaten.
  double score(int trial) const {
    const result& own = results_[trial];
    return own.times[(own.count - 1) / 2] * (trial == 0 ? 0.99 : 1);
  }

  LAUNCHLAB_RARE bool trails(int trial, int other, double factor) const {
    return results_[trial].count > 0 && other != none && score(trial) > factor * score(other);
  }

  // Its parent was no step forward. For the default: something quite unlike it is far ahead.
  bool is_hopeless(const candidates::candidate& child) const {
    if (child.parent == 0) return trails(0, best_, 1.5);
    const double slack = (child.flags & (recipe::risky | recipe::costly)) != 0 ? 1 : 1.15;
    return results_[child.parent].dropped ||
           trails(child.parent, fastest(child.parent, none), slack);
  }

  // Timing such launches would cost more than any choice could gain.
  bool is_brief() const { return results_[0].count > 0 && longest_ < 8e-6; }

  // Of the first `count`.
  LAUNCHLAB_RARE int fastest(int count, int excluded) const {
    int found = none;
    for (int trial = 0; trial < count; ++trial) {
      if (trial == excluded || results_[trial].count == 0) continue;
      if (found == none || score(trial) < score(found)) found = trial;
    }
    return found;
  }

  // Each candidate once, unless its parent did badly, and first those whose parent's time is known.
  // Then the leaders again.
  LAUNCHLAB_RARE int worth_timing() {
    int blind = none;
    for (int trial = 0; trial < all_.size(); ++trial) {
      result& own = results_[trial];
      if (own.started > 0 || own.dropped) continue;
      const candidates::candidate& next = all_[trial];
      if (next.parent == candidates::root) return trial;
      own.dropped = is_hopeless(next);
      if (own.dropped) continue;
      if (results_[next.parent].count > 0) return trial;
      if (blind == none && (next.flags & recipe::costly) == 0) blind = trial;
    }
    if (blind != none) return blind;
    const int second = fastest(all_.size(), best_);
    int trial = none;
    for (const int leader :
         {best_, 0, second == none || trails(second, best_, 1.15) ? 0 : second}) {
      const int started = results_[leader].started;
      if (started < (trial == none ? repeats : results_[trial].started)) trial = leader;
    }
    return trial;
  }

  candidates all_;
  result results_[candidates::most];
  bool is_open_;
  int calls_ = 0;
  int pending_ = 0;
  int best_ = 0;
  double longest_ = 0;
};

}  // namespace launchlab::portable::mapping
