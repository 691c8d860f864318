#pragma once

#include "kernels/pack.hpp"
#include "kernels/transpose.hpp"

namespace launchlab::common {

using kernels::Transpose;

// A GPU's tile for a matrix whose rows, in and out, are whole packs. Every access moves 16 bytes,
// so there are few instructions. A thread loads a square that is one pack wide, and turns it round
// in its registers. The tile is `down` x `across` of those squares.
template <class T, int down = 16, int across = 16>
class PackedTile {
  using Pack = kernels::Pack<T>;
  static constexpr int edge = Pack::width;  // of a square

 public:
  static constexpr int threads = down * across;

  // The output's tile. Eight packs fill the banks, so the square from (y, x) is kept at y ^ x % 8:
  // eight neighbours then have different banks, whether they lie along x or along y.
  using Cells = Pack[across * edge][down];

  // Stores that start on sectors never share one.
  static bool suits(const Transpose<T>& t) {
    return t.rows % (2 * edge) == 0 && t.columns % edge == 0;
  }

  static Index count_down(const Transpose<T>& t) { return divide_up(t.rows, down * edge); }
  static Index count(const Transpose<T>& t) {
    return count_down(t) * divide_up(t.columns, across * edge);
  }

  constexpr PackedTile(const Transpose<T>& /*t*/, unsigned number, unsigned tiles_down)
      : top_(Index{number % tiles_down} * down * edge),
        left_(Index{number / tiles_down} * across * edge) {}

  constexpr void load(const Transpose<T>& t, unsigned thread, Cells& cells) const {
    const unsigned y = thread / across;
    const unsigned x = thread % across;
    const Index row = top_ + Index{y} * edge;
    const Index column = left_ + Index{x} * edge;
    if (row >= t.rows || column >= t.columns) return;
    Pack square[edge];
    for (int k = 0; k < edge; ++k) {
      square[k] = *reinterpret_cast<const Pack*>(t.in + (row + k) * t.columns + column);
    }
    for (int k = 0; k < edge; ++k) {
      Pack turned{};
      for (int j = 0; j < edge; ++j) turned.at[j] = square[j].at[k];
      cells[x * edge + k][y ^ x % 8] = turned;
    }
  }

  constexpr void store(const Transpose<T>& t, unsigned thread, const Cells& cells) const {
    const unsigned x = thread / down;
    const unsigned y = thread % down;
    const Index row = top_ + Index{y} * edge;
    const Index column = left_ + Index{x} * edge;
    if (row >= t.rows || column >= t.columns) return;
    for (int k = 0; k < edge; ++k) {
      *reinterpret_cast<Pack*>(t.out + (column + k) * t.rows + row) =
          cells[x * edge + k][y ^ x % 8];
    }
  }

 private:
  Index top_;
  Index left_;
};

}  // namespace launchlab::common
