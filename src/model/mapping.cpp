#include "mapping.hpp"

#include <algorithm>

#include "error.hpp"

namespace launchlab::model {
namespace {

// For values that cannot exceed the number of tasks.
std::uint64_t narrow(Wide value) { return static_cast<std::uint64_t>(value); }

void require_thread(const Launch& launch, Wide k) {
  if (k >= launch.total_threads()) {
    throw InputError("there is no thread " + to_string(k) + ". This launch has threads 0 to " +
                     to_string(launch.total_threads() - 1) + ".");
  }
}

// first, first + step … below end
TaskRun run_of(Wide first, Wide step, Wide end) {
  if (first >= end) return {};
  if (first + step >= end) return {narrow(first), 1, 1};
  return {narrow(first), narrow(step), divide_up(narrow(end - first), narrow(step))};
}

// Where a part begins, when the first `tasks mod parts` parts get one task more than the rest.
Wide balanced_start(std::uint64_t tasks, Wide parts, Wide part) {
  return part * (tasks / parts) + std::min(part, tasks % parts);
}

// The part that holds a task, and the task's place in it.
Owner balanced_owner(std::uint64_t tasks, Wide parts, std::uint64_t task) {
  const Wide small = tasks / parts;
  const Wide large_parts = tasks % parts;
  const Wide in_large_parts = large_parts * (small + 1);
  if (task < in_large_parts) return {task / (small + 1), narrow(task % (small + 1))};
  return {large_parts + (task - in_large_parts) / small, narrow((task - in_large_parts) % small)};
}

}  // namespace

std::uint64_t linear_index(const Dim3& position, const Dim3& shape) {
  return position.x + shape.x * (position.y + shape.y * position.z);
}

Dim3 position_in(const Dim3& shape, std::uint64_t index) {
  if (index < shape.x) return {index, 0, 0};  // spares a long listing its divisions
  return {index % shape.x, index / shape.x % shape.y, index / shape.x / shape.y};
}

Coordinates coordinates_of(const Launch& launch, Wide k) {
  require_thread(launch, k);
  return {position_in(launch.blocks(), narrow(k / launch.block_size())),
          position_in(launch.threads(), narrow(k % launch.block_size()))};
}

Wide thread_index(const Launch& launch, const Coordinates& at) {
  return Wide{linear_index(at.block, launch.blocks())} * launch.block_size() +
         linear_index(at.thread, launch.threads());
}

std::uint64_t Mapping::done_tasks() const {
  if (distribution_ != Distribution::one_per_thread) return tasks_;
  return narrow(std::min<Wide>(tasks_, launch_.total_threads()));
}

TaskRun Mapping::tasks_of(Wide k) const {
  require_thread(launch_, k);
  const Wide threads = launch_.total_threads();
  switch (distribution_) {
    case Distribution::chunked: {
      const Wide width = chunk_width();
      return run_of(k * width, 1, std::min<Wide>(tasks_, (k + 1) * width));
    }
    case Distribution::balanced:
      return run_of(balanced_start(tasks_, threads, k), 1, balanced_start(tasks_, threads, k + 1));
    case Distribution::block_stride: {
      const std::uint64_t size = launch_.block_size();
      const std::uint64_t blocks = launch_.block_count();
      return run_of(balanced_start(tasks_, blocks, k / size) + k % size, size,
                    balanced_start(tasks_, blocks, k / size + 1));
    }
    case Distribution::grid_stride:
    case Distribution::one_per_thread:
      break;
  }
  return run_of(k, threads, done_tasks());
}

std::optional<Owner> Mapping::owner_of(std::uint64_t task) const {
  if (task >= tasks_) {
    throw InputError("there is no task " + std::to_string(task) + ". " +
                     (tasks_ == 0 ? "There are no tasks at all."
                                  : "The tasks are 0 to " + std::to_string(tasks_ - 1) + "."));
  }
  if (task >= done_tasks()) return std::nullopt;
  const Wide threads = launch_.total_threads();
  switch (distribution_) {
    case Distribution::chunked:
      return Owner{task / chunk_width(), narrow(task % chunk_width())};
    case Distribution::balanced:
      return balanced_owner(tasks_, threads, task);
    case Distribution::block_stride: {
      const std::uint64_t size = launch_.block_size();
      const auto [block, place] = balanced_owner(tasks_, launch_.block_count(), task);
      return Owner{block * size + place % size, place / size};
    }
    case Distribution::grid_stride:
    case Distribution::one_per_thread:
      break;
  }
  return Owner{task % threads, narrow(task / threads)};
}

Wide Mapping::next_busy(Wide k) const {
  // Busy threads come first in their block, and busy blocks first in the grid.
  const Wide next_block = (k / launch_.block_size() + 1) * launch_.block_size();
  for (const Wide candidate : {k, next_block}) {
    if (candidate < launch_.total_threads() && tasks_of(candidate).count > 0) return candidate;
  }
  return launch_.total_threads();
}

std::uint64_t Mapping::busy_threads() const {
  if (distribution_ == Distribution::chunked) {
    return narrow((tasks_ + chunk_width() - 1) / chunk_width());
  }
  return narrow(std::min<Wide>(tasks_, launch_.total_threads()));
}

MappingSummary Mapping::summary() const {
  const Wide threads = launch_.total_threads();
  const Wide warps = Wide{launch_.block_count()} * warps_per_block(launch_);
  // In every distribution the first thread has the most tasks, and the last the fewest.
  return {.total_threads = threads,
          .busy_threads = busy_threads(),
          .idle_threads = threads - busy_threads(),
          .min_tasks = tasks_of(threads - 1).count,
          .max_tasks = tasks_of(0).count,
          .undone_tasks = tasks_ - done_tasks(),
          .warps = warps,
          .wasted_lanes = warps * warp_size - threads};
}

}  // namespace launchlab::model
