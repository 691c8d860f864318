#pragma once

#include <algorithm>

#include "kernels/gemm.hpp"

// An array stays in registers only if each of its indices is a constant.
#ifdef __CUDA_ARCH__
#define LAUNCHLAB_UNROLL _Pragma("unroll")
#else
#define LAUNCHLAB_UNROLL
#endif

namespace launchlab::kernels {

// A matrix product as a GPU's blocks share it. C is `down` x `across` tiles. A few tiles of long
// sums would leave most of the GPU idle, so each sum may be split into parts of so many `terms`.
// A block makes one tile of one part, and each part has an m x n matrix of its own in `c`.
template <class T>
struct GemmGrid : Gemm<T> {
  unsigned down;
  unsigned across;
  unsigned parts;
  Index terms;
  // For ThinThread alone: a block has 2^column_bits threads along a row, and 2^lane_bits on a sum.
  int column_bits = 0;
  int lane_bits = 0;

  constexpr Index blocks() const { return Index{down} * across * parts; }
  constexpr Index row_of(unsigned block) const { return block / across % down; }
  constexpr Index column_of(unsigned block) const { return block % across; }
  constexpr Index part_of(unsigned block) const { return block / across / down; }
};

// The grid of such tiles, with at most `parts` parts, whose terms are a multiple of `grain`.
template <class T>
GemmGrid<T> grid_of(const Gemm<T>& g, Index rows, Index columns, Index grain, Index parts = 1) {
  constexpr Index most_terms = Index{1} << 30;  // a thread counts them in an int
  const Index k = std::max<Index>(1, g.k);
  const Index terms = std::min(divide_up(k, parts * grain) * grain, most_terms);
  return {g, static_cast<unsigned>(divide_up(g.m, rows)),
          static_cast<unsigned>(divide_up(g.n, columns)),
          static_cast<unsigned>(divide_up(k, terms)), terms};
}

}  // namespace launchlab::kernels
