#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>

#include "harness/variant.hpp"
#include "kernels/pack.hpp"
#include "kokkos/space.hpp"
#include "model/error.hpp"
#include "openmp/work_queue.hpp"

#ifdef LAUNCHLAB_ON_CUDA
#include <launchlab/portable/cuda.hpp>
#endif

// Kokkos's own policies, on this file's execution space. Kokkos aborts on a launch that it cannot
// make, so the functions here refuse one first.
namespace launchlab::kokkos {
namespace {

using model::Distribution;

// The only way in which the kernels tell one space from another.
template <class T>
constexpr T per_space(T gpu, T cpu) {
  return on_gpu ? gpu : cpu;
}

template <class T, int cpu_bytes>
using Pack = kernels::Pack<T, per_space(16, cpu_bytes)>;

// A View of an array that the harness owns. C's order: the last index is the fastest.
template <class Data>
using View = Kokkos::View<Data, Kokkos::LayoutRight, Space, Kokkos::MemoryUnmanaged>;

// A View that leaves the layout to Kokkos: the first index is the fastest on a GPU, and the last on
// a CPU. That is also the order in which a default MDRangePolicy runs.
template <class Data>
using DefaultView = Kokkos::View<Data, Space>;

// One of those over an array that the harness owns, whose extents are given fastest first.
template <class Data, class T, class... Extents>
DefaultView<Data> default_view(T* array, Extents... fastest_first) {
  std::array<Index, sizeof...(Extents)> extents{fastest_first...};
  if (std::is_same_v<typename Space::array_layout, Kokkos::LayoutRight>) {
    std::reverse(extents.begin(), extents.end());
  }
  return std::make_from_tuple<DefaultView<Data>>(std::tuple_cat(std::tuple(array), extents));
}

// Left to itself, Kokkos on CUDA counts in 32 bits.
template <class... Traits>
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>, Traits...>;

template <class Rank>
using MDRange = Kokkos::MDRangePolicy<Space, Rank, Kokkos::IndexType<Index>>;

// The first index is the fastest, on every space.
template <unsigned rank>
using FirstFastest = Kokkos::Rank<rank, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;

// Kokkos 5.2 gives a GPU larger default tiles than 4.7 does. So that one run can show both, a
// variant repeats the plain code with the tiles that this Kokkos would not choose.
#if KOKKOS_VERSION < 50200
constexpr const char* other_tiles = "tiles-5.2";
constexpr std::array<Index, 2> other_tile_2d{64, 4};
constexpr std::array<Index, 3> other_tile_3d{32, 2, 4};
#else
constexpr const char* other_tiles = "tiles-4.7";
constexpr std::array<Index, 2> other_tile_2d{16, 2};
constexpr std::array<Index, 3> other_tile_3d{16, 2, 2};
#endif

template <std::size_t rank>
Variant with_other_tiles(const Launcher& run, const std::array<Index, rank>& tile) {
  Variant variant{.name = other_tiles,
                  .lesson = "The plain loop, with the default tile of that version of Kokkos",
                  .run = run,
                  .twin = "naive"};
  for (std::size_t d = 0; d < rank; ++d) {
    variant.parameters.push_back({std::string("tile_") + "xyz"[d], tile[d]});
  }
  return variant;
}

// On a CPU each thread starts on its own run of teams, and then helps those that lag.
template <class... Traits>
using Teams = Kokkos::TeamPolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>, Traits...>;
using Team = Teams<>::member_type;

// The threads that a multiprocessor is known to hold. The compiler warns if asked for more.
#if defined(KOKKOS_ARCH_VOLTA70) || defined(KOKKOS_ARCH_AMPERE80) || \
    defined(KOKKOS_ARCH_HOPPER90) || defined(KOKKOS_ARCH_BLACKWELL100)
constexpr unsigned most_resident = 2048;
#else
constexpr unsigned most_resident = 1024;
#endif

// Holds a kernel to so few registers that a multiprocessor has room for this many of its threads.
template <unsigned threads, unsigned largest_team = 1024>
using Resident =
    Kokkos::LaunchBounds<largest_team, std::min(threads, most_resident) / largest_team>;

template <class... Traits>
Teams<Traits...> teams(Index league, Index team_size, Index vector_length = 1) {
  if (league > std::numeric_limits<int>::max()) {
    throw InputError("a league holds at most 2^31 - 1 teams. Give each team more work.");
  }
  if (vector_length > 32 || !std::has_single_bit(static_cast<unsigned>(vector_length))) {
    throw InputError("a vector must divide a warp. Use a length of 1, 2, 4, 8, 16 or 32.");
  }
  const Index most = on_gpu ? 1024 / vector_length : std::min(space().concurrency(), 64);
  if (team_size > most) {
    throw InputError("a team of " + std::to_string(team_size) + " is more than the " +
                     std::to_string(most) + " threads that one can have here. Use a smaller one.");
  }
#ifdef LAUNCHLAB_ON_CUDA
  // Once, as the layer does, since it makes each launch of teams quicker.
  [[maybe_unused]] static const bool prepared =
      (portable::detail::native<Space>::prepare_teams(space()), true);
#endif
  return {space(), static_cast<int>(league), static_cast<int>(team_size),
          static_cast<int>(vector_length)};
}

// On a CPU, dynamic teams take some microseconds longer to start. That pays only if each thread has
// some 250,000 elements to go through.
inline bool worth_helping(Index elements) { return elements >= Index{space().concurrency()} << 18; }

inline Index teams_at_once(Index team_size) {
  return std::max<Index>(1, space().concurrency() / team_size);
}

inline Kokkos::TeamPolicy<Space> static_teams(Index league, Index team_size) {
  const auto legal = teams(league, team_size);
  return {space(), legal.league_size(), legal.team_size()};
}

// Deals out tiles to a CPU's threads. Kokkos's dynamic teams would do the same, but take longer to
// start, and its dynamic range may give a thread other tiles than it had in its cache.
template <class Body>
void for_each_tile(Index tiles, Body body) {
  openmp::WorkQueue queue(tiles, 1);
  Kokkos::parallel_for(label(), Range<>(space(), 0, queue.threads()), [&queue, body](Index me) {
    while (const auto tile = queue.next(static_cast<int>(me))) body(tile->begin);
  });
}

// Level 0 is a GPU's shared memory. On a CPU the levels are alike, but the limit on 0 is small.
constexpr int scratch_level = per_space(0, 1);

template <class Policy>
Policy with_scratch(Policy policy, std::size_t bytes) {
  static const auto most = static_cast<std::size_t>(Policy::scratch_size_max(scratch_level));
  if (bytes > most) {
    throw InputError("a team would need " + std::to_string(bytes) + " bytes of scratch memory, " +
                     "and the limit is " + std::to_string(most) + ". Use a smaller team or tile.");
  }
  return policy.set_scratch_size(scratch_level, Kokkos::PerTeam(bytes));
}

// A team is always a whole block, but team_barrier() asks each time. The test would make a thread
// wait there for all its loads, so this also tells the compiler the answer.
template <class T>
KOKKOS_INLINE_FUNCTION T* scratch_of(const Team& team, std::size_t bytes) {
#ifdef LAUNCHLAB_ON_CUDA
  portable::detail::native<Space>::enter(team);
#endif
  return static_cast<T*>(team.team_scratch(int{scratch_level}).get_shmem(bytes));
}

inline void require_tile(Index x, Index y, Index z = 1) {
  if (on_gpu && (x * y * z > 512 || z > 64)) {
    throw InputError(
        "on a GPU, an MDRange tile has at most 512 points, and 64 in z. Use a "
        "smaller one.");
  }
}

}  // namespace
}  // namespace launchlab::kokkos
