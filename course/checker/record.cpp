#include "checker/record.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <set>

namespace course {

Record::Record(const Rig& rig, const Watch& watch)
    : rig_(rig), watch_(watch), cells_(watch.rows * watch.columns) {
  std::map<std::int64_t, std::int64_t> turns_taken;
  std::int64_t time = 0;
  for (const Access& access : rig.accesses()) {
    ++time;
    if (access.array != watch.id) continue;
    Cell& cell = cells_[access.row * watch.columns + access.column];
    if (cell.touches++ == 0) {
      cell.thread = access.thread;
      cell.time = time;
      cell.turn =
          rig.on_gpu() ? access.thread : (access.thread << 32) + turns_taken[access.thread]++;
    } else if (access.thread != cell.thread) {
      cell.rival = access.thread;
    }
  }
}

std::string Record::name_of(std::int64_t element) const {
  return rig_.element_name(watch_, element / watch_.columns, element % watch_.columns);
}

void Record::expect_all(std::string_view verb) const {
  const auto untouched = [](const Cell& cell) { return cell.touches == 0; };
  const auto gap = std::ranges::find_if(cells_, untouched);
  if (gap == cells_.end()) return;
  const std::int64_t first = gap - cells_.begin();
  const std::int64_t last = std::find_if_not(gap, cells_.end(), untouched) - cells_.begin() - 1;
  const std::int64_t more = std::ranges::count_if(cells_, untouched) - (last - first + 1);
  const std::string rest = more > 0 ? fmt::format(", nor were {} more", more) : "";
  if (first == last) fail("{} was never {}{}.", name_of(first), verb, rest);
  if (rig_.rank(watch_) == 0) fail("tasks {} to {} were never {}{}.", first, last, verb, rest);
  fail("{} to {} were never {}{}.", name_of(first), name_of(last), verb, rest);
}

void Record::expect_one_thread_each(std::string_view verb) const {
  for (std::int64_t i = 0; i < std::ssize(cells_); ++i) {
    if (cells_[i].rival < 0) continue;
    const auto [low, high] = std::minmax(cells_[i].thread, cells_[i].rival);
    fail("{} was {} by both thread {} and thread {}: a race, even when the result comes out right.",
         name_of(i), verb, low, high);
  }
}

void Record::expect_owners(const launchlab::model::Mapping& mapping) const {
  for (std::int64_t i = 0; i < std::ssize(cells_); ++i) {
    const auto owner = static_cast<std::int64_t>(mapping.owner_of(i)->k);
    if (cells_[i].thread == owner) continue;
    fail("{} went to thread K = {}, but {} gives it to K = {}.", name_of(i), cells_[i].thread,
         launchlab::model::name_of(mapping.distribution()), owner);
  }
}

void Record::expect_values(const std::vector<float>& expected, float tolerance) const {
  const std::vector<float> got = rig_.values(watch_);
  for (std::int64_t i = 0; i < std::ssize(got); ++i) {
    if (std::abs(got[i] - expected[i]) <= tolerance) continue;
    fail("{} is {}, and should be {}.{}", name_of(i), got[i], expected[i],
         std::isnan(got[i]) ? " An output starts as NaN: assign to it, do not add to it." : "");
  }
}

void Record::expect_spread(int team_size) const {
  std::set<std::int64_t> threads;
  for (const Cell& cell : cells_) {
    threads.insert(cell.thread);
    if (std::ssize(threads) > team_size) return;
  }
  fail("one {} went through all of {}, and the rest of the machine stood idle. Launch more.",
       threads.size() == 1 ? "thread" : "team", rig_.name(watch_));
}

void Record::expect_shared(std::int64_t first, std::int64_t count, std::string_view what) const {
  std::map<std::int64_t, std::int64_t> load;
  std::int64_t most = 0;
  for (std::int64_t i = first; i < first + count; ++i) {
    most = std::max(most, ++load[cells_[i].thread]);
  }
  if (most <= 2 * (1 + count / rig_.team_size())) return;
  fail(
      "one thread read {} of the {} elements of {}. Launch teams of team_size threads, and share "
      "the loop with TeamThreadRange.",
      most, count, what);
}

void Record::expect_along_rows(std::string_view verb) const {
  std::int64_t together = 0;
  for (std::int64_t i = 1; i < std::ssize(cells_); ++i) {
    if (cells_[i].turn == cells_[i - 1].turn + 1) ++together;
  }
  if (2 * together >= std::ssize(cells_)) return;
  fail("{} is not {} along its rows. Consecutive indices of a loop must take consecutive columns.",
       rig_.name(watch_), verb);
}

std::vector<float> whole_numbers(std::int64_t count, int low, int high, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  // Not uniform_int_distribution, whose numbers differ between standard libraries.
  for (float& value : values) {
    value = static_cast<float>(low + static_cast<int>(random() % (high - low + 1)));
  }
  return values;
}

std::vector<float> poison(std::int64_t count) {
  return std::vector<float>(count, std::numeric_limits<float>::quiet_NaN());
}

}  // namespace course
