#pragma once

#include "kernels/histogram.hpp"
#include "kernels/pack.hpp"

// The `tuned` histogram on a GPU, less its launch and its atomics.
namespace launchlab::common {

// Each lane of a warp has a copy of the counts that lies wholly in one bank. So whatever the bytes
// are, no two lanes meet.
constexpr int lanes = 32;
using LaneCounts = unsigned[kernels::bins][lanes];

// Thread k's share of the bytes: calls clear(), and then count(byte) for each. It keeps `loads`
// 16-byte loads in flight, so that the memory stays busy while it counts.
template <int loads, class Clear, class Count>
constexpr void count_share(const kernels::Histogram& h, int k, int threads, Clear clear,
                           Count count) {
  using Words = kernels::Pack<unsigned>;
  const auto* in = reinterpret_cast<const Words*>(h.bytes);
  const auto packs = static_cast<int>(h.n / 16);  // n is below 2^32
  Words held[loads] = {};
  for (int l = 0; l < loads; ++l) {
    if (k + l * threads < packs) held[l] = in[k + l * threads];
  }
  clear();
  for (int p = k; p < packs; p += loads * threads) {
    for (int l = 0; l < loads && p + l * threads < packs; ++l) {
      const Words words = held[l];
      if (const int next = p + (loads + l) * threads; next < packs) held[l] = in[next];
      for (int b = 0; b < 16; ++b) count(words.at[b / 4] >> b % 4 * 8 & 255);
    }
  }
  for (Index i = Index{packs} * 16 + k; i < h.n; i += threads) count(h.bytes[i]);
}

// Neighbouring bins start at different lanes, and so in different banks.
constexpr unsigned total_of(const LaneCounts& counts, unsigned bin) {
  unsigned sum = 0;
  for (unsigned lane = 0; lane < lanes; ++lane) sum += counts[bin][(bin + lane) % lanes];
  return sum;
}

}  // namespace launchlab::common
