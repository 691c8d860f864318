#pragma once

#include <algorithm>

#include "harness/variant.hpp"
#include "model/launch.hpp"

// What the kernels' launches share. On a GPU, a team is a block. `num_teams` and `thread_limit` are
// only upper bounds, so every kernel shares its work among the teams and threads that it gets.
//
// The arrays are on the GPU already, which `is_device_ptr` says. Each kernel copies its arguments
// into plain variables first: those travel with the launch, and a struct would need a transfer.
namespace launchlab::omp_target {

inline constexpr const char* backend = "omp-target";

// Enough teams for `tasks`, and never none. Throws InputError for more than a GPU can launch.
inline int teams_for(Index tasks, Index per_team) {
  const auto teams = static_cast<std::uint64_t>(std::max<Index>(1, divide_up(tasks, per_team)));
  return static_cast<int>(model::Launch({teams}, {}).block_count());
}

// Throws InputError for a team that OpenMP would make smaller without a word.
inline int team_of(Index x, Index y = 1) {
  const model::Dim3 shape{static_cast<std::uint64_t>(x), static_cast<std::uint64_t>(y)};
  return static_cast<int>(model::Launch({}, shape).block_size());
}

}  // namespace launchlab::omp_target
