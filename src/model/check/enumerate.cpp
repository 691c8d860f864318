#include <vector>

#include "findings.hpp"

namespace launchlab::model::check {
namespace {

constexpr std::uint64_t steps_between_reports = 1 << 16;  // threads and tasks together

// Calls action(k, walk) in the order of K, until it returns false.
template <class Action>
bool for_each_walk(Kernel& kernel, Action action) {
  const Launch& launch = kernel.launch();
  std::vector<Dim3> threads(launch.block_size());
  for (std::size_t i = 0; i < threads.size(); ++i) threads[i] = position_in(launch.threads(), i);
  std::uint64_t k = 0;
  for (std::uint64_t index = 0; index < launch.block_count(); ++index) {
    const Dim3 block = position_in(launch.blocks(), index);
    for (const Dim3& thread : threads) {
      if (!action(k++, kernel.walk_at({block, thread}))) return false;
    }
  }
  return true;
}

// Two bits a task: done, and done again.
class Marks {
 public:
  explicit Marks(std::uint64_t tasks) : tasks_(tasks), words_(divide_up(tasks, 32)) {}

  void mark(std::uint64_t task) {
    std::uint64_t& word = words_[task / 32];
    const std::uint64_t done = std::uint64_t{1} << (task % 32 * 2);
    word |= done | (word & done) << 1;
  }

  Coverage coverage() const {
    Coverage found;
    for (std::uint64_t task = 0; task < tasks_; ++task) {
      const std::uint64_t bits = words_[task / 32] >> (task % 32 * 2) & 3;
      if (bits == 0 && found.missed++ == 0) found.first_missed = task;
      if (bits == 3 && found.repeated++ == 0) found.first_repeated = task;
    }
    return found;
  }

 private:
  std::uint64_t tasks_;
  std::vector<std::uint64_t> words_;
};

std::array<Wide, 2> first_two_to_do(Kernel& kernel, std::uint64_t task) {
  std::array<Wide, 2> threads{};
  std::size_t found = 0;
  for_each_walk(kernel, [&](std::uint64_t k, const Walk& walk) {
    const auto& [first, step, count] = walk.tasks;
    if (task >= first && (task - first) % step == 0 && (task - first) / step < count) {
      threads[found++] = k;
    }
    return found < threads.size();
  });
  return threads;
}

}  // namespace

std::optional<Findings> enumerate(Kernel& kernel, const Progress& progress) {
  const Wide threads = kernel.launch().total_threads();
  if (threads > max_enumerated_threads || kernel.tasks() > max_enumerated_tasks ||
      threads * kernel.cost() > max_enumerated_work) {
    return std::nullopt;
  }
  Findings findings;
  Marks marks(kernel.tasks());
  std::uint64_t work = 0;
  std::uint64_t last_told = 0;
  const bool finished = for_each_walk(kernel, [&](std::uint64_t k, const Walk& walk) {
    for (std::uint64_t pass = 0; pass < walk.tasks.count; ++pass) marks.mark(walk.tasks.at(pass));
    findings.out_of_bounds += walk.out_of_bounds;
    if (walk.out_of_bounds > 0) keep_first(findings.strays, k);
    if (walk.start_wraps() || walk.step_wraps) keep_first(findings.wraps, k);
    if (walk.undefined()) keep_first(findings.undefined, k);
    if (walk.runs_off) keep_first(findings.runs_off, k);
    if (walk.endless) keep_first(findings.endless, k);
    work += walk.tasks.count;
    if (progress && k + work >= last_told + steps_between_reports) {
      last_told = k + work;
      progress(k + 1);
    }
    return work <= max_enumerated_work;
  });
  if (!finished) return std::nullopt;
  findings.tasks = marks.coverage();
  if (const auto task = findings.tasks.first_repeated) {
    findings.repeaters = first_two_to_do(kernel, *task);
  }
  return findings;
}

}  // namespace launchlab::model::check
