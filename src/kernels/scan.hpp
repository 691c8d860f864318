#pragma once

#include <cstdint>

#include "harness/index.hpp"
#include "kernels/pack.hpp"

namespace launchlab::kernels {

// out[i] = in[0] + ... + in[i]. The numbers are unsigned, so a sum wraps round at 2^32.
struct Scan {
  Index n;
  const unsigned* in;
  unsigned* out;
};

// The rest serves a GPU's scan in a single pass, in raw CUDA and Kokkos alike.

// A block takes a tile, and each of its warps a run of that. A lane loads four inputs at a time.
using Four = Pack<unsigned>;
constexpr int tile_warps = 8;
constexpr int lane_loads = 8;
constexpr Index run_length = Index{lane_loads} * 32 * Four::width;

// What a tile has told the later ones: a stage in the upper half, and a sum in the lower. They
// share one word, so no reader can see one without the other.
using Status = std::uint64_t;
constexpr Index status_spacing = 4;  // a sector each, so that fewer readers queue

// A counter of the tiles taken, which is never reset, gives a block its tile and numbers the call.
// Each call has stages of its own, so nothing need be cleared between calls.
class Ticket {
 public:
  constexpr Ticket(Status taken, unsigned tiles)
      : tile(static_cast<int>(taken % tiles)), call_(static_cast<unsigned>(taken / tiles)) {}

  // With the sum of this tile alone, and with that of all tiles up to and with it.
  constexpr Status own_sum(unsigned sum) const { return Status{2 * call_ + 1} << 32 | sum; }
  constexpr Status running_sum(unsigned sum) const { return Status{2 * call_ + 2} << 32 | sum; }

  constexpr bool is_running(Status status) const { return status >> 32 == 2 * call_ + 2; }
  constexpr bool is_known(Status status) const {
    return status >> 32 == 2 * call_ + 1 || is_running(status);
  }

  int tile;

 private:
  unsigned call_;
};

// Where a run keeps its p-th four. A warp goes through them side by side, and then each lane
// through eight of its own. Either way, eight neighbouring lanes use different banks.
constexpr int place_of(int p) { return p ^ p / 8 % 8; }

constexpr unsigned sum_of(const Four& four) {
  return four.at[0] + four.at[1] + four.at[2] + four.at[3];
}

// Copies a lane's part of the run that starts at `first`, with zeros past the end. Returns its sum.
constexpr unsigned load_run(const Scan& s, Index first, int lane, Four* run) {
  unsigned sum = 0;
  const auto keep = [&](int l, Four four) {
    run[place_of(l * 32 + lane)] = four;
    sum += sum_of(four);
  };
  if (first + run_length <= s.n) {
    const auto* from = reinterpret_cast<const Four*>(s.in + first);
    Four held[lane_loads] = {};  // all the loads go out before any is waited for
    for (int l = 0; l < lane_loads; ++l) held[l] = from[l * 32 + lane];
    for (int l = 0; l < lane_loads; ++l) keep(l, held[l]);
  } else {
    for (int l = 0; l < lane_loads; ++l) {
      const Index i = first + Index{4} * (l * 32 + lane);
      const auto at = [&](int e) { return i + e < s.n ? s.in[i + e] : 0; };
      keep(l, {at(0), at(1), at(2), at(3)});
    }
  }
  return sum;
}

// The sum of a lane's own inputs.
constexpr unsigned sum_lane(const Four* run, int lane) {
  unsigned sum = 0;
  for (int l = 0; l < lane_loads; ++l) sum += sum_of(run[place_of(lane * lane_loads + l)]);
  return sum;
}

// Turns those into running sums, given the sum of all before them in the run. Returns the last.
constexpr unsigned scan_lane(Four* run, int lane, unsigned before) {
  for (int l = 0; l < lane_loads; ++l) {
    Four& place = run[place_of(lane * lane_loads + l)];
    Four four = place;
    for (unsigned& value : four.at) value = before += value;
    place = four;
  }
  return before;
}

// Writes a lane's part of a run's running sums, given the sum of all inputs before the run.
constexpr void store_run(const Scan& s, Index first, int lane, const Four* run, unsigned before) {
  for (int l = 0; l < lane_loads; ++l) {
    const int p = l * 32 + lane;
    const Index i = first + Index{4} * p;
    Four four = run[place_of(p)];
    for (unsigned& value : four.at) value += before;
    if (i + 4 <= s.n) {
      reinterpret_cast<Four*>(s.out)[i >> 2] = four;
    } else {
      for (int e = 0; e < 3; ++e) {
        if (i + e < s.n) s.out[i + e] = four.at[e];
      }
    }
  }
}

}  // namespace launchlab::kernels
