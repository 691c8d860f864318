#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "harness/index.hpp"
#include "kernels/vector_bytes.hpp"

#ifdef __NVCC__
#pragma nv_diag_suppress 1675  // nvcc passes `#pragma GCC unroll` on to g++, but warns of it
#endif

// The pieces in which a CPU's tuned matrix product takes its matrices.
namespace launchlab::kernels {

// Cuts `length` into the fewest pieces of at most `most`, as equal as may be. A last piece that was
// far smaller than the others would cost nearly as much as they do.
struct EvenPieces {
  EvenPieces(Index length, Index most)
      : count(std::max<Index>(1, divide_up(length, most))),
        least(length / count),
        longer(length % count) {}

  Index start(Index piece) const { return piece * least + std::min(piece, longer); }
  Index size(Index piece) const { return least + (piece < longer ? 1 : 0); }

  Index count;
  Index least;
  Index longer;  // pieces, which come first
};

struct Span {
  Index first;
  Index size;
};

// Where each of `count` rows starts. Past the `height` that there are, it is the last row again.
template <int count, class T>
std::array<const T*, count> rows_from(const T* first, Index pitch, Index height) {
  std::array<const T*, count> rows{first};
  for (int i = 1; i < count; ++i) rows[i] = rows[i - 1] + (i < height ? pitch : 0);
  return rows;
}

// The compiler's vector types: Kokkos's own are scalars unless Kokkos was built for this processor.
template <class T>
struct Vectors {
  using Vector [[gnu::vector_size(vector_bytes)]] = T;
  static constexpr Index lanes = vector_bytes / sizeof(T);

  static Vector load(const T* from) {
    Vector some;
    std::memcpy(&some, from, sizeof some);
    return some;
  }

  // For `= {}`, g++ calls memset, which takes longer than a small tile's arithmetic.
  template <int count>
  [[gnu::always_inline]] static void clear(Vector (&sums)[count]) {
    const Vector zero = {};
#pragma GCC unroll 32
    for (int s = 0; s < count; ++s) sums[s] = zero;
  }
};

}  // namespace launchlab::kernels
