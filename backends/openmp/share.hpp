#pragma once

#include <omp.h>

#include <algorithm>
#include <cstdint>

namespace launchlab::openmp {

struct Share {
  std::int64_t begin;
  std::int64_t end;
};

// One thread's contiguous part of n items. Parts start at multiples of `grain`.
inline Share share_of(int thread, int threads, std::int64_t n, std::int64_t grain) {
  const std::int64_t grains = (n + grain - 1) / grain;
  const auto start_of = [&](int t) { return std::min(n, grains * t / threads * grain); };
  return {start_of(thread), start_of(thread + 1)};
}

inline Share my_share(std::int64_t n, std::int64_t grain = 1) {
  return share_of(omp_get_thread_num(), omp_get_num_threads(), n, grain);
}

}  // namespace launchlab::openmp
