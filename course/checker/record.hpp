#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checker/failure.hpp"
#include "checker/rig.hpp"
#include "model/mapping.hpp"

namespace course {

// What happened to one element. All but `touches` and `rival` describe the first access.
struct Cell {
  int touches = 0;
  std::int64_t thread = -1;
  std::int64_t rival = -1;  // another thread that touched it
  std::int64_t time = 0;
  // Elements with consecutive turns are touched together: by neighbouring threads on a GPU, and one
  // after the other by one thread on a CPU.
  std::int64_t turn = 0;
};

// The log, gathered for one array. Each expect_ function fails the answer with a hint.
class Record {
 public:
  Record(const Rig& rig, const Watch& watch);

  const Cell& operator[](std::int64_t element) const { return cells_[element]; }
  std::string name_of(std::int64_t element) const;

  // `verb` is "done", "read" or "written".
  void expect_all(std::string_view verb) const;
  void expect_one_thread_each(std::string_view verb) const;
  void expect_owners(const launchlab::model::Mapping& mapping) const;

  // Within `tolerance` of each value.
  void expect_values(const std::vector<float>& expected, float tolerance = 0) const;

  // More threads took part than one team holds, or than one where `team_size` is 1.
  void expect_spread(int team_size) const;

  // A team shared these elements fairly. `what` names them.
  void expect_shared(std::int64_t first, std::int64_t count, std::string_view what) const;

  // Most elements were touched together with the next in their row.
  void expect_along_rows(std::string_view verb) const;

 private:
  const Rig& rig_;
  Watch watch_;
  std::vector<Cell> cells_;
};

// Seeded whole numbers from `low` to `high`. Sums and products of a few are exact in float, so
// results do not depend on the order of additions.
std::vector<float> whole_numbers(std::int64_t count, int low, int high, unsigned seed);

// Values that no right result equals.
std::vector<float> poison(std::int64_t count);

}  // namespace course
