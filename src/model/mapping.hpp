#pragma once

#include <cstdint>
#include <optional>

#include "distribution.hpp"
#include "launch.hpp"

// Which thread does which task, in closed form. K is a thread's linear index, as in Burkardt's
// CUDA_LOOP: threadIdx.x is the fastest, and blockIdx.z the slowest.
namespace launchlab::model {

std::uint64_t linear_index(const Dim3& position, const Dim3& shape);
Dim3 position_in(const Dim3& shape, std::uint64_t index);

struct Coordinates {
  Dim3 block;
  Dim3 thread;

  friend bool operator==(const Coordinates&, const Coordinates&) = default;
};

// Throws InputError if the launch has no thread K.
Coordinates coordinates_of(const Launch& launch, Wide k);
Wide thread_index(const Launch& launch, const Coordinates& at);

// Warps are cut from each block's threads in the order of K, so only the last can be partial.
inline std::uint64_t warps_per_block(const Launch& launch) {
  return divide_up(launch.block_size(), warp_size);
}

// One thread's tasks, in the order in which it does them. With fewer than two, `step` is 1; with
// none, `first` is 0.
struct TaskRun {
  std::uint64_t first = 0;
  std::uint64_t step = 1;
  std::uint64_t count = 0;

  std::uint64_t at(std::uint64_t pass) const { return first + pass * step; }

  friend bool operator==(const TaskRun&, const TaskRun&) = default;
};

struct Owner {
  Wide k = 0;
  std::uint64_t pass = 0;  // how many tasks the thread does before this one

  friend bool operator==(const Owner&, const Owner&) = default;
};

struct MappingSummary {
  Wide total_threads = 0;
  std::uint64_t busy_threads = 0;
  Wide idle_threads = 0;
  std::uint64_t min_tasks = 0;  // over all threads, idle ones too
  std::uint64_t max_tasks = 0;
  std::uint64_t undone_tasks = 0;
  Wide warps = 0;
  Wide wasted_lanes = 0;  // the lanes of partial warps that hold no thread
};

class Mapping {
 public:
  Mapping(const Launch& launch, std::uint64_t tasks, Distribution distribution)
      : launch_(launch), tasks_(tasks), distribution_(distribution) {}

  const Launch& launch() const { return launch_; }
  std::uint64_t tasks() const { return tasks_; }
  Distribution distribution() const { return distribution_; }

  // Tasks 0 to done_tasks() - 1 have an owner. Only one-per-thread can leave any without.
  std::uint64_t done_tasks() const;

  // Throws InputError if the launch has no thread K.
  TaskRun tasks_of(Wide k) const;

  // Nothing for a task left undone. Throws InputError if there is no such task.
  std::optional<Owner> owner_of(std::uint64_t task) const;

  // The first thread from K on that has a task; the number of threads if there is none.
  Wide next_busy(Wide k) const;

  MappingSummary summary() const;

 private:
  Wide chunk_width() const { return 1 + tasks_ / launch_.total_threads(); }
  std::uint64_t busy_threads() const;

  Launch launch_;
  std::uint64_t tasks_;
  Distribution distribution_;
};

}  // namespace launchlab::model
