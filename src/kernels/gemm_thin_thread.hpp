#pragma once

#include <algorithm>

#include "kernels/gemm_grid.hpp"

namespace launchlab::kernels {

// One GPU thread's part in a product whose C has only a few rows or columns. No value is used often
// enough to be worth a place in shared memory, so a thread reads the factors of its `edge` x `edge`
// sums directly. Several lanes take a sum's terms in turn, and add up their shares at the end.
// A null A stands for a row of ones, so that the product adds up the rows of B.
template <class T, int edge>
class ThinThread {
  static constexpr int count = edge * edge;

 public:
  static constexpr int threads = 256;
  static constexpr int resident = (edge == 1 ? 24 : 12) / sizeof(T);
  static constexpr int batch = edge == 1 ? 8 : 4;  // terms whose loads go out together

  struct Shared {
    T sums[count * (threads + 16)];
  };

  constexpr ThinThread(const GemmGrid<T>& g, unsigned block, unsigned thread)
      : n_(g.n),
        k_(g.k),
        thread_(static_cast<int>(thread)),
        across_(1 << g.column_bits),
        lanes_(1 << g.lane_bits),
        down_(threads >> (g.column_bits + g.lane_bits)),
        lane_((thread_ >> g.column_bits) & (lanes_ - 1)),
        has_a_(g.a != nullptr) {
    const Index top = g.row_of(block) * down_ * edge + (thread_ >> (g.column_bits + g.lane_bits));
    const Index left = g.column_of(block) * across_ * edge + (thread_ & (across_ - 1));
    const Index first = g.part_of(block) * g.terms + lane_;
    height_ = static_cast<int>(std::min(g.m - top, Index{threads} * edge));
    width_ = static_cast<int>(std::min(g.n - left, Index{threads} * edge));
    if (height_ <= 0 || width_ <= 0) return;
    terms_left_ = static_cast<int>(std::min(g.terms - lane_, g.k - first));
    a_ = has_a_ ? g.a + top * g.k + first : g.b;
    b_ = g.b + first * g.n + left;
    c_ = g.c + (g.part_of(block) * g.m + top) * g.n + left;
  }

  template <class Barrier>
  constexpr void multiply(Shared& shared, Barrier barrier) {
    while (terms_left_ > (batch - 1) * lanes_) add<batch>();
    if (batch > 4 && terms_left_ > 3 * lanes_) add<4>();
    if (terms_left_ > lanes_) add<2>();
    if (terms_left_ > 0) add<1>();

    if (lanes_ == 1) {
      LAUNCHLAB_UNROLL
      for (int s = 0; s < count; ++s) store(s, sums_[s]);
      return;
    }
    // Each lane adds up some of the sums. The padding gives neighbouring lanes different banks.
    const int pitch = threads + across_ % 32;
    LAUNCHLAB_UNROLL
    for (int s = 0; s < count; ++s) shared.sums[s * pitch + thread_] = sums_[s];
    barrier();
    for (int s = lane_; s < count; s += lanes_) {
      const int first = s * pitch + thread_ - lane_ * across_;
      T sum = 0;
      for (int lane = 0; lane < lanes_; ++lane) sum += shared.sums[first + lane * across_];
      store(s, sum);
    }
  }

 private:
  template <int terms>
  constexpr void add() {
    T a[terms][edge] = {};
    T b[terms][edge] = {};
    for (int p = 0; p < terms; ++p) {
      for (int e = 0; e < edge; ++e) {
        const int row = e * down_;
        const int column = e * across_;
        a[p][e] = has_a_ && (e == 0 || row < height_) ? a_[row * k_] : 1;
        b[p][e] = e == 0 || column < width_ ? b_[column] : 0;
      }
      a_ += lanes_;
      b_ += lanes_ * n_;
    }
    for (int p = 0; p < terms; ++p) {
      for (int s = 0; s < count; ++s) sums_[s] += a[p][s / edge] * b[p][s % edge];
    }
    terms_left_ -= terms * lanes_;
  }

  constexpr void store(int s, T sum) const {
    const int row = s / edge * down_;
    const int column = s % edge * across_;
    if (row < height_ && column < width_) c_[row * n_ + column] = sum;
  }

  Index n_;
  Index k_;
  int thread_;
  int across_;  // threads of the block, in each direction
  int lanes_;
  int down_;
  int lane_;
  bool has_a_;
  int height_ = 0;  // of C, from this thread's first sum
  int width_ = 0;
  int terms_left_ = 0;
  const T* a_ = nullptr;
  const T* b_ = nullptr;
  T* c_ = nullptr;
  T sums_[count] = {};
};

}  // namespace launchlab::kernels
