#pragma once

#include <omp.h>

#include <algorithm>
#include <cstdint>

namespace launchlab::openmp {

struct Share {
  std::int64_t begin;
  std::int64_t end;
};

// The calling thread's contiguous part of n items. Parts start at multiples of `grain`.
inline Share my_share(std::int64_t n, std::int64_t grain = 1) {
  const std::int64_t grains = (n + grain - 1) / grain;
  const auto start_of = [&](std::int64_t thread) {
    return std::min(n, grains * thread / omp_get_num_threads() * grain);
  };
  return {start_of(omp_get_thread_num()), start_of(omp_get_thread_num() + 1)};
}

}  // namespace launchlab::openmp
