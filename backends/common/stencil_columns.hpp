#pragma once

#include <algorithm>
#include <type_traits>

#include "harness/parameters.hpp"
#include "kernels/stencil.hpp"

// The `tuned` stencil on a GPU, less its launch: raw CUDA and Kokkos run the same arithmetic.
// A thread climbs a column that is `width` points wide in x and `rows` in y.
namespace launchlab::common {

using kernels::Stencil;

// Which column each thread has. A tile is `across` x `down` threads, and `depth` planes high.
// Threads that have several rows each stand in one line, so that few of their stores share a
// sector.
template <int width, int rows>
struct Columns {
  // A column's registers limit the threads in a block, and those that a multiprocessor holds.
  static constexpr int most_threads = rows > 1 ? 256 : width > 1 ? 512 : 1024;
  static constexpr int resident = rows > 1 ? 1024 : width > 1 ? 1536 : 2048;

  unsigned down;
  unsigned across;
  int depth;
  Index packs;  // in a row
  Index plane;
  unsigned layers;  // of tiles, one above another
  unsigned band;    // tiles of a layer that come before those above them
  Index count;      // of tiles

  template <class T>
  Columns(const Stencil<T>& s, const Parameters& chosen)
      : down(static_cast<unsigned>(rows > 1 ? 1 : chosen.tile_y)),
        across(static_cast<unsigned>(chosen.tile_x * chosen.tile_y / down)),
        depth(static_cast<int>(chosen.tile_z)),
        packs(s.nx / width),
        plane(s.nx * s.ny),
        layers(static_cast<unsigned>(divide_up(s.nz, depth))) {
    // A layer reads again the top of the one below. A band is small enough for that to be in cache.
    const Index in_layer = divide_up(packs * divide_up(s.ny, Index{down} * rows), across);
    const Index bands = std::max<Index>(1, divide_up(in_layer, 512));
    band = static_cast<unsigned>(divide_up(in_layer, bands));
    count = bands * band * divide_up(s.nz, depth);
  }

  // A tile that runs off the end of its rows goes on in the next ones, so no thread is left idle.
  template <class T>
  constexpr void run(const Stencil<T>& s, unsigned tile, unsigned thread_x,
                     unsigned thread_y) const {
    const Index along = Index{tile / band / layers * band + tile % band} * across + thread_x;
    const Index x = along % packs * width;
    const Index y = (along / packs * down + thread_y) * rows;
    const Index z = Index{tile / band % layers} * depth;
    if (y < s.ny) climb(s, s.in, s.out, x, y, z);
  }

  // Keeps the points below, at and above it in registers. Their other neighbours have just been
  // loaded by the threads beside it, so they are in cache.
  template <class T>
  constexpr void climb(const Stencil<T>& s, const T* __restrict__ in, T* __restrict__ out, Index x,
                       Index y, Index z) const {
    using Points = kernels::Pack<T, width * sizeof(T)>;
    const auto load = [](const T* from) { return *reinterpret_cast<const Points*>(from); };
    // The last column in y moves back to fit, and leaves the rows that it then shares alone.
    const int shared = rows > 1 && y + rows > s.ny ? static_cast<int>(y + rows - s.ny) : 0;
    y -= shared;
    in += z * plane + y * s.nx + x;
    out += z * plane + y * s.nx + x;
    const bool reaches_top = z + depth >= s.nz;
    bool bottom = z == 0;

    Points below[rows];
    Points centre[rows];
    for (int r = 0; r < rows; ++r) {
      below[r] = load(in + r * s.nx - (bottom ? 0 : plane));
      centre[r] = load(in + r * s.nx);
    }
#ifdef __CUDA_ARCH__
#pragma unroll 1  // more registers would mean fewer resident threads
#endif
    for (int left = reaches_top ? static_cast<int>(s.nz - z) : depth; left > 0; --left) {
      const bool top = reaches_top && left == 1;
      Points above[rows];
      Points next[rows];
      for (int r = 0; r < rows; ++r) {
        above[r] = load(in + r * s.nx + (top ? 0 : plane));
        next[r] = centre[r];
      }
      for (int r = 0; r < rows && !(top | bottom); ++r) {
        const T* at = in + r * s.nx;
        const Points front = r > 0 ? centre[r - 1] : load(at - s.nx);
        const Points back = r + 1 < rows ? centre[r + 1] : load(at + s.nx);
        next[r] = diffused(s, at[-1], centre[r], at[width], front, back, below[r], above[r]);
        if (x == 0) next[r].at[0] = centre[r].at[0];
        if (x + width == s.nx) next[r].at[width - 1] = centre[r].at[width - 1];
      }
      if (y == 0) next[0] = centre[0];
      if (y + rows == s.ny) next[rows - 1] = centre[rows - 1];
      for (int r = 0; r < rows; ++r) {
        if (r >= shared) *reinterpret_cast<Points*>(out + r * s.nx) = next[r];
        below[r] = centre[r];
        centre[r] = above[r];
      }
      bottom = false;
      in += plane;
      out += plane;
    }
  }
};

// Calls launch(std::type_identity<Columns<...>>()). A column is as wide as aligned loads allow: a
// pack, or else two points, or else one. The narrower ones take several rows, to keep as many bytes
// in flight.
template <class T, class Launch>
void with_columns(const Stencil<T>& s, const Parameters& chosen, Launch launch) {
  const auto launched = [&]<int width, int rows>(std::type_identity<Columns<width, rows>> which) {
    const bool fits = s.nx % width == 0 && (rows == 1 || s.ny >= rows) &&
                      chosen.tile_x * chosen.tile_y <= Columns<width, rows>::most_threads;
    if (fits) launch(which);
    return fits;
  };
  if (launched(std::type_identity<Columns<kernels::Pack<T>::width, 1>>())) return;
  if constexpr (sizeof(T) == 4) {
    if (launched(std::type_identity<Columns<2, 4>>())) return;
  }
  if (launched(std::type_identity<Columns<1, 24 / sizeof(T)>>())) return;
  launch(std::type_identity<Columns<1, 1>>());
}

}  // namespace launchlab::common
