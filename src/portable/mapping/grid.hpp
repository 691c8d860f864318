#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <Kokkos_Macros.hpp>

#include "../runtime/native.hpp"
#include "box.hpp"
#include "choice.hpp"

// A GPU's choice as arithmetic: from a block's number and a thread's, to the indices of its tasks.
namespace launchlab::portable::mapping {

// A box with more blocks than this, or a longer side, goes in several launches. That keeps Kokkos's
// league, and all offsets, within an int.
inline constexpr std::int64_t max_per_launch = std::int64_t{1} << 30;

// Divides numbers below 2^31 by multiplying. A GPU takes some 20 instructions to divide.
class divisor {
 public:
  divisor() = default;
  explicit divisor(std::int64_t by)
      : shift_(static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint64_t>(by - 1)))),
        factor_(static_cast<std::uint32_t>(divide_up(std::int64_t{1} << (31 + shift_), by))) {}

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t into(std::uint32_t number) const {
    const std::uint32_t twice = number << 1;
    return static_cast<std::uint32_t>(std::uint64_t{twice} * factor_ >> 32) >> shift_;
  }

 private:
  std::uint32_t shift_ = 0;
  std::uint32_t factor_ = 0;
};

// number / below % count
class digit {
 public:
  digit() = default;
  digit(std::int64_t below, std::int64_t count)
      : below_(below), above_(below * count), count_(static_cast<std::uint32_t>(count)) {}

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t of(std::uint32_t number) const {
    return below_.into(number) - above_.into(number) * count_;
  }

 private:
  divisor below_;
  divisor above_;
  std::uint32_t count_ = 1;
};

inline std::int64_t blocks_along(const box& tasks, const choice& chosen, int axis) {
  return divide_up(tasks.extent[axis], chosen.span(axis));
}

inline std::int64_t block_count(const box& tasks, const choice& chosen) {
  std::int64_t count = 1;
  for (int d = 0; d < tasks.rank; ++d) count *= blocks_along(tasks, chosen, d);
  return count;
}

// Calls launch(part) for parts of the box that each fit one launch.
template <class Launch>
void for_each_part(const box& tasks, const choice& chosen, const Launch& launch) {
  constexpr std::int64_t past_int = std::int64_t{1} << 31;
  int axis = 0;
  std::int64_t cut = 0;
  for (int d = 1; d < tasks.rank; ++d) {
    if (tasks.extent[d] > tasks.extent[axis]) axis = d;
  }
  if (tasks.extent[axis] > max_per_launch) {
    cut = divide_up(tasks.extent[axis], 2048) * 1024;
  } else if (block_count(tasks, chosen) > max_per_launch) {
    cut = tasks.extent[axis] / 2;
  }
  // An unsigned index is counted in an int, which must not overflow.
  for (int d = 0; cut == 0 && d < tasks.rank; ++d) {
    if (tasks.lower[d] >= past_int || tasks.end(d) <= past_int) continue;
    axis = d;
    cut = past_int - tasks.lower[d];
  }
  if (cut == 0) return launch(tasks);
  for_each_part(tasks.head(axis, cut), chosen, launch);
  for_each_part(tasks.tail(axis, cut), chosen, launch);
}

template <int Rank, class Index>
class grid {
 public:
  grid() = default;
  LAUNCHLAB_RARE grid(const box& tasks, const choice& chosen)
      : step_(static_cast<int>(chosen.task_step())), reach_(step_ * chosen.tasks) {
    std::int64_t blocks = 1;
    std::int64_t threads = 1;
    for (int place = 0; place < Rank; ++place) {
      const int d = chosen.order[place];
      const std::int64_t count = blocks_along(tasks, chosen, d);
      axes_[d] = {digit(blocks, count),
                  digit(threads, chosen.size[d]),
                  static_cast<std::uint32_t>(chosen.span(d)),
                  static_cast<std::uint32_t>(chosen.thread_step(d)),
                  static_cast<std::uint32_t>(tasks.extent[d]),
                  d == chosen.axis ? step_ : 0,
                  static_cast<Lower>(tasks.lower[d])};
      blocks *= count;
      threads *= chosen.size[d];
    }
  }

  // Calls job.visit(i0, i1, …) for each task of one thread, or Job::idle() if it has none.
  template <class Job>
  KOKKOS_FORCEINLINE_FUNCTION void walk(std::uint32_t block, std::uint32_t thread,
                                        const Job& job) const {
    walk(block, thread, job, std::make_integer_sequence<int, Rank>());
  }

 private:
  // A thread counts in ints, to save registers: its indices, or for wide ones, their offsets.
  static constexpr bool is_wide = sizeof(Index) > sizeof(int);
  using Lower = std::conditional_t<is_wide, std::int64_t, int>;

  struct axis {
    digit block;
    digit thread;
    std::uint32_t block_step = 0;
    std::uint32_t thread_step = 0;
    std::uint32_t extent = 0;
    int task_step = 0;
    Lower lower = 0;

    KOKKOS_FORCEINLINE_FUNCTION Index index(int counter) const {
      if constexpr (is_wide) return static_cast<Index>(lower + static_cast<std::uint32_t>(counter));
      return static_cast<Index>(counter);
    }

    KOKKOS_FORCEINLINE_FUNCTION std::uint32_t offset(std::uint32_t b, std::uint32_t t) const {
      return (Rank == 1 ? b : block.of(b)) * block_step +
             (Rank == 1 ? t : thread.of(t)) * thread_step;
    }
  };

  template <class Job, int... D>
  KOKKOS_FORCEINLINE_FUNCTION void walk(std::uint32_t block, std::uint32_t thread, const Job& job,
                                        std::integer_sequence<int, D...> /*axes*/) const {
    const std::uint32_t offset[]{axes_[D].offset(block, thread)...};
    if (((offset[D] >= axes_[D].extent) || ...)) return Job::idle();
    int counter[]{static_cast<int>((is_wide ? 0 : axes_[D].lower) + offset[D])...};
    const auto room = static_cast<int>(
        ((Rank == 1 || axes_[D].task_step != 0 ? axes_[D].extent - offset[D] : 0) + ...));
    int left = room < reach_ ? room : reach_;
    // Unrolling gains nothing, since a task's loads may not pass the stores of the one before.
    LAUNCHLAB_NO_UNROLL
    do {
      job.visit(axes_[D].index(counter[D])...);
      // A GPU takes a last step that it never uses, because a test here costs registers.
      KOKKOS_IF_ON_HOST((if (left <= step_) return;))
      ((counter[D] += axes_[D].task_step), ...);
      left -= step_;
    } while (left > 0);
  }

  axis axes_[Rank];
  int step_ = 0;
  int reach_ = 0;
};

}  // namespace launchlab::portable::mapping
