#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/transpose.hpp"

namespace launchlab::common {

using kernels::Transpose;

// A GPU's tile for a matrix with one short side, such as 70, that would leave tiles of 64 half
// empty. Its shape is worked out at run time, and threads go through its cells in order, whatever
// rows those fall in. That takes more arithmetic, but keeps as many loads in flight as can be.
template <class T>
class FittedTile {
  static constexpr unsigned each = 64 / sizeof(T);  // cells for a thread
  static constexpr unsigned tallest = 128;
  static constexpr unsigned widest = 48;

 public:
  static constexpr int threads = 256;
  using Cells = T[threads * each];

  static bool suits(const Transpose<T>& t) {
    const Index side = std::min(t.rows, t.columns);
    if (t.rows * t.columns >= Index{1} << 32) return false;  // it counts in 32 bits, for speed
    if (side <= 4 || (side == t.rows && side > tallest)) return false;
    const Index room =
        side < 64 ? std::bit_ceil(static_cast<unsigned>(side)) : divide_up(side, 64) * 64;
    // Tile has no lead when it is 32 wide.
    return 100 * side < 72 * room || (room == 32 && side < t.rows && t.rows % 8 != 0);
  }

  static Index count_down(const Transpose<T>& t) {
    const FittedTile first(t, 0, 0);
    return divide_up(t.rows + first.lead_, first.height_);
  }
  static Index count(const Transpose<T>& t) {
    return count_down(t) * divide_up(t.columns, FittedTile(t, 0, 0).width_);
  }

  // A flat matrix has one tile down. A narrow one has a few across, and loads `lead` rows above its
  // own, as Tile does. The width is odd, which spreads each column over the banks.
  constexpr FittedTile(const Transpose<T>& t, unsigned number, unsigned /*tiles_down*/) {
    constexpr unsigned cells = threads * each;
    if (t.rows <= t.columns) {
      height_ = static_cast<unsigned>(t.rows);
      width_ = (cells / height_ - 1) | 1;
      left_ = Index{number} * width_;
    } else {
      const auto columns = static_cast<unsigned>(t.columns);
      const unsigned across = (columns + widest - 1) / widest;
      lead_ = t.rows % 8 == 0 ? 0 : 8;
      width_ = (columns + across - 1) / across | 1;
      height_ = (cells / width_ - lead_) / 8 * 8;
      top_ = Index{number / across} * height_;
      left_ = Index{number % across} * width_;
    }
    above_ = top_ == 0 ? 0 : lead_;
    top_ -= above_;
    end_y_ = static_cast<unsigned>(std::min(t.rows - top_, Index{above_} + height_));
    end_x_ = static_cast<unsigned>(std::min(t.columns - left_, Index{width_}));
  }

  constexpr void load(const Transpose<T>& t, unsigned thread, Cells& cells) const {
    const T* in = t.in + top_ * t.columns + left_;
    const unsigned inverse = inverse_of(width_);
    T held[each];  // all the loads go out before any is waited for
    for (unsigned k = 0; k < each; ++k) {
      const unsigned y = quotient(thread + k * threads, inverse);
      const unsigned x = thread + k * threads - y * width_;
      held[k] = y < end_y_ && x < end_x_ ? in[y * static_cast<unsigned>(t.columns) + x] : 0;
    }
    for (unsigned k = 0; k < each; ++k) cells[thread + k * threads] = held[k];
  }

  constexpr void store(const Transpose<T>& t, unsigned thread, const Cells& cells) const {
    T* out = t.out + left_ * t.rows + top_;
    const unsigned inverse = inverse_of(height_);
    const auto rows = static_cast<unsigned>(t.rows);
    const unsigned mask = lead_ == 0 ? 0 : lead_ - 1;
    for (unsigned k = 0; k < each; ++k) {
      const unsigned x = quotient(thread + k * threads, inverse);
      const auto back = (static_cast<unsigned>(left_) + x) * rows & mask;
      const unsigned y = thread + k * threads - x * height_ + above_ - back;  // huge above row 0
      if (y < end_y_ && x < end_x_) out[x * rows + y] = cells[y * width_ + x];
    }
  }

 private:
  // Division by multiplying, which is exact for the 12-bit numbers of a tile.
  static constexpr unsigned inverse_of(unsigned side) { return (1U << 31) / side * 2 + 2; }
  static constexpr unsigned quotient(unsigned cell, unsigned inverse) {
    return static_cast<unsigned>(std::uint64_t{cell} * inverse >> 32);
  }

  unsigned height_ = 0;
  unsigned width_ = 0;
  unsigned lead_ = 0;
  unsigned above_ = 0;
  Index top_ = 0;
  Index left_ = 0;
  unsigned end_y_ = 0;
  unsigned end_x_ = 0;
};

}  // namespace launchlab::common
