#pragma once

// Joins an answer to its exercise's cases. This is all of the checker that needs Kokkos.

#include <cstdint>
#include <tuple>

#include <Kokkos_Core.hpp>

#include "checker/trial.hpp"

namespace course {

#ifdef KOKKOS_ENABLE_CUDA
inline constexpr const char* kokkos_backend = "kokkos-cuda";
#else
inline constexpr const char* kokkos_backend = "kokkos-openmp";
#endif

// Calls `answer` as one thread of a launch, with arrays that log that thread's K.
template <int Exercise, auto answer>
struct InSeat {
  const Seat* seats;
  std::int64_t n;
  Watch y;
  Watch x = {};
  float a = 0;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    Watch my_x = x;
    Watch my_y = y;
    my_x.thread = my_y.thread = seats[i].k;
    if constexpr (Exercise == 1) {
      answer(seats[i].me, n, my_y);
    } else {
      answer(seats[i].me, n, a, my_x, my_y);
    }
  }
};

template <int Exercise, auto answer>
Cases cases_for() {
  using Kernel = InSeat<Exercise, answer>;
  if constexpr (Exercise == 1) {
    return threads_cases([](Watch seats, std::int64_t n, Watch tasks) {
      Kokkos::parallel_for(seats.rows, Kernel{static_cast<const Seat*>(seats.data), n, tasks});
    });
  } else if constexpr (Exercise == 2) {
    return coalescing_cases([](Watch seats, std::int64_t n, float a, Watch x, Watch y) {
      Kokkos::parallel_for(seats.rows, Kernel{static_cast<const Seat*>(seats.data), n, y, x, a});
    });
  } else {
    const auto from_third = std::make_tuple(policies_cases, reductions_cases, tiles_cases,
                                            uneven_work_cases, portability_cases);
    return std::get<Exercise - 3>(from_third)(answer);
  }
}

inline void follow_launches() {
  namespace tools = Kokkos::Tools::Experimental;
  const auto ends = [](std::uint64_t) { Rig::kernel_ends(); };
  const auto begins = [](const char*, std::uint32_t, std::uint64_t*) { Rig::kernel_begins(false); };
  tools::set_begin_parallel_for_callback(begins);
  tools::set_begin_parallel_scan_callback(begins);
  tools::set_begin_parallel_reduce_callback(
      [](const char*, std::uint32_t, std::uint64_t*) { Rig::kernel_begins(true); });
  tools::set_end_parallel_for_callback(ends);
  tools::set_end_parallel_scan_callback(ends);
  tools::set_end_parallel_reduce_callback(ends);
}

[[noreturn]] inline void submit(const Cases& cases) {
  run_trial(cases, kokkos_backend, follow_launches);
}

}  // namespace course
