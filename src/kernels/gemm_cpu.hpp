#pragma once

#include <algorithm>

#include "kernels/gemm_cpu_block.hpp"

namespace launchlab::kernels {

// How a CPU's threads share the tuned matrix product, in every model alike. C is cut into `down` x
// `across` pieces, and if it is small, each sum into `layers`. Each part is for one thread.
template <class T>
class GemmShares {
  static constexpr Index lanes = PackedBlock<T>::lanes;

 public:
  GemmShares(const Gemm<T>& g, Index threads) : g_(g) {
    threads = std::min<Index>(threads, 1024);
    const Index most_across = NarrowProduct<T>::suits(g) ? 1 : divide_up(g.n, lanes);
    const double to_start = 2500 + 500 * static_cast<double>(threads);
    double least = cycles(cut_);
    for (Index down = 1; down <= std::min(threads, divide_up(g.m, 2)); ++down) {
      for (Index across = 1; across <= std::min(threads / down, most_across); ++across) {
        const Index most = std::clamp<Index>(g.k / (4 * lanes), 1, threads / down / across);
        for (const Cut cut : {Cut{down, across, 1}, Cut{down, across, most}}) {
          const double taken = to_start + cycles(cut);
          if (taken < least) cut_ = cut;
          least = std::min(least, taken);
        }
      }
    }
  }

  Index parts() const { return cut_.down * cut_.across * cut_.layers; }

  // The elements that `spare` must have: an m x n matrix for each layer but the first.
  Index spare_size() const { return (cut_.layers - 1) * g_.m * g_.n; }

  void multiply(Index part, PackedBlock<T>& block, T* spare) const {
    if (g_.m == 0 || g_.n == 0) return;
    const Index layer = part / cut_.down / cut_.across;
    Gemm<T> own = g_;
    if (layer > 0) own.c = spare + (layer - 1) * g_.m * g_.n;
    block.multiply(own, piece(g_.m, 2, part / cut_.across % cut_.down, cut_.down),
                   piece(g_.n, lanes, part % cut_.across, cut_.across),
                   piece(g_.k, 1, layer, cut_.layers));
  }

  // Call this once all the parts are done.
  void add_layers(const T* spare) const {
    const Index size = g_.m * g_.n;
    for (Index layer = 1; layer < cut_.layers; ++layer, spare += size) {
      for (Index e = 0; e < size; ++e) g_.c[e] += spare[e];
    }
  }

 private:
  struct Cut {
    Index down, across, layers;
  };

  static Span piece(Index length, Index grain, Index which, Index count) {
    const auto start_of = [&](Index p) {
      return std::min(length, divide_up(length, grain) * p / count * grain);
    };
    return {start_of(which), start_of(which + 1) - start_of(which)};
  }

  // A rough guess at the time of the largest part, and then of adding up the layers.
  double cycles(Cut cut) const {
    const auto count = [](Index length, Index each) {
      return static_cast<double>(divide_up(length, each));
    };
    const double rows = 2 * count(g_.m, 2 * cut.down);
    const double vectors = count(g_.n, lanes * cut.across);
    const double terms = count(g_.k, cut.layers);
    const double columns = count(g_.n, 1);
    const double read_a = 6 * rows / lanes * count(g_.n, 16 * lanes * cut.across);
    const double a_term = NarrowProduct<T>::suits(g_)
                              ? (rows + 2) * columns / lanes + 2 * columns
                              : rows * (vectors / 2 + 0.25) + (rows > 6 ? 6 : 4) * vectors;
    const double write_c = rows * (4 * vectors + 8);
    return terms * (a_term + read_a) + write_c +
           30 * static_cast<double>(cut.layers - 1) * (count(g_.m * g_.n, lanes) + 8);
  }

  Gemm<T> g_;
  Cut cut_{1, 1, 1};
};

}  // namespace launchlab::kernels
