#pragma once

#include <type_traits>

#include "common/transpose_fitted.hpp"
#include "common/transpose_packs.hpp"
#include "kernels/transpose.hpp"
#include "model/error.hpp"

// The `tuned` transpose on a GPU, less its launch: raw CUDA and Kokkos run the same arithmetic.
namespace launchlab::common {

using kernels::Transpose;

// A tile of the input, which `threads` threads load along its rows and store along its columns. All
// three counts are powers of two.
//
// If the output's rows do not start on sectors, neither would a tile's stores. So a tile may load
// `lead` rows above its own, and begin each column at the one of them that does start a sector.
template <class T, int height, int width, int thread_count, int lead = 0>
class Tile {
 public:
  static constexpr int threads = thread_count;

  // The spare column spreads each of the others over all the banks.
  using Cells = T[lead + height][width + 1];

  static Index count_down(const Transpose<T>& t) { return divide_up(t.rows + lead, height); }
  static Index count(const Transpose<T>& t) { return count_down(t) * divide_up(t.columns, width); }

  // Tiles go down the input, and so along the output's rows. But in a narrow input they go across,
  // so that the sectors which two of them share are still in the cache.
  constexpr Tile(const Transpose<T>& t, unsigned number, unsigned tiles_down) {
    const bool narrow = t.columns <= 8 * width;
    const unsigned run =
        narrow ? (static_cast<unsigned>(t.columns) + width - 1) / width : tiles_down;
    const unsigned major = number / (run > 0 ? run : 1);
    const unsigned minor = number - major * run;
    top_ = Index{narrow ? major : minor} * height - lead;
    left_ = Index{narrow ? minor : major} * width;
    end_y_ = t.rows - top_ < lead + height ? static_cast<int>(t.rows - top_) : lead + height;
    end_x_ = t.columns - left_ < width ? static_cast<int>(t.columns - left_) : width;
  }

  constexpr void load(const Transpose<T>& t, unsigned thread, Cells& cells) const {
    constexpr int count = (lead + height) * width / threads;
    const auto y = static_cast<int>(thread / width);
    const auto x = static_cast<int>(thread % width);
    const Index first = (top_ + y) * t.columns + left_ + x;
    T held[count];  // all the loads go out before any is waited for
    for (int k = 0; k < count; ++k) {
      const int dy = k * threads / width;
      const int dx = k * threads % width;
      held[k] = in_matrix(y + dy, x + dx) ? (t.in + first)[dy * t.columns + dx] : 0;
    }
    for (int k = 0; k < count; ++k) {
      cells[y + k * threads / width][x + k * threads % width] = held[k];
    }
  }

  constexpr void store(const Transpose<T>& t, unsigned thread, const Cells& cells) const {
    const auto x = static_cast<int>(thread / height);
    auto y = static_cast<int>(thread % height);
    if constexpr (lead > 0) y += lead - static_cast<int>((left_ + x) * t.rows & (lead - 1));
    const Index first = (left_ + x) * t.rows + top_ + y;
    for (int k = 0; k < height * width / threads; ++k) {
      const int dx = k * threads / height;
      const int dy = k * threads % height;
      if (in_matrix(y + dy, x + dx)) (t.out + first)[dx * t.rows + dy] = cells[y + dy][x + dx];
    }
  }

 private:
  constexpr bool in_matrix(int y, int x) const {
    return (lead == 0 || top_ >= 0 || y >= lead) && y < end_y_ && x < end_x_;
  }

  Index top_ = 0;
  Index left_ = 0;
  int end_y_ = 0;
  int end_x_ = 0;
};

// Calls launch(std::type_identity<Tile<...>>()), with a tile that has the same number of cells but
// is flatter or narrower if the matrix would leave half of this one empty.
template <int height, int width, class T, class Launch>
void with_thin_tile(const Transpose<T>& t, Launch launch) {
  if constexpr (height > 2 && height < width) {
    if (t.rows <= height / 2) return with_thin_tile<height / 2, width * 2>(t, launch);
  } else if constexpr (width > 2 && width < height) {
    if (t.columns <= width / 2) return with_thin_tile<height * 2, width / 2>(t, launch);
  }
  launch(std::type_identity<Tile<T, height, width, 256>>());
}

template <int edge, class T, class Launch>
void with_square_tile(const Transpose<T>& t, Launch launch) {
  constexpr int threads = edge * edge / 8;
  if (t.rows * sizeof(T) % 32 == 0)
    return launch(std::type_identity<Tile<T, edge, edge, threads>>());
  launch(std::type_identity<Tile<T, edge, edge, threads, 8>>());
}

// The same, with whichever tile suits this matrix.
template <bool may_fit = true, class T, class Launch>
void with_tile(const Transpose<T>& t, Index edge, Launch launch) {
  if (edge != 16 && edge != 32 && edge != 64) {
    throw InputError("the tile's edge is compiled in. Use --tile 16, 32 or 64.");
  }
  if constexpr (may_fit) {
    if (edge == 64 && FittedTile<T>::suits(t)) return launch(std::type_identity<FittedTile<T>>());
  }
  if (t.rows <= 32) return with_thin_tile<32, 64>(t, launch);
  if (t.columns <= 32) return with_thin_tile<64, 32>(t, launch);
  if (edge == 16) return with_square_tile<16>(t, launch);
  if (edge == 32) return with_square_tile<32>(t, launch);
  if constexpr (sizeof(T) == 4) {
    if (PackedTile<T>::suits(t)) return launch(std::type_identity<PackedTile<T>>());
  }
  with_square_tile<64>(t, launch);
}

}  // namespace launchlab::common
