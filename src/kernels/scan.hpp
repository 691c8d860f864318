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

// What a tile has told the later ones. The flag and the sum share one word, so no reader can see
// one without the other. A status of 0 says nothing yet.
using Status = std::uint64_t;
constexpr Status own_sum = Status{1} << 32;      // with the sum of this tile alone
constexpr Status running_sum = Status{2} << 32;  // with the sum of all tiles up to and with it
constexpr Index status_spacing = 4;              // a sector each, so that fewer readers queue

constexpr unsigned sum_of(const Four& four) {
  return four.at[0] + four.at[1] + four.at[2] + four.at[3];
}

// Copies a lane's part of the run that starts at `first`, with zeros past the end. Returns its sum.
constexpr unsigned load_run(const Scan& s, Index first, int lane, Four* run) {
  unsigned sum = 0;
  const auto keep = [&](int l, Four four) {
    run[l * 32 + lane] = four;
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

// Turns four inputs into their running sums, given the sum of all before them.
constexpr Four running_sums(Four four, unsigned before) {
  for (unsigned& value : four.at) value = before += value;
  return four;
}

// Writes a lane's part of a run's running sums, given the sum of all inputs before the run.
constexpr void store_run(const Scan& s, Index first, int lane, const Four* run, unsigned before) {
  for (int l = 0; l < lane_loads; ++l) {
    const int p = l * 32 + lane;
    const Index i = first + Index{4} * p;
    Four four = run[p];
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
