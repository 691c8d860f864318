#pragma once

#include <climits>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "box.hpp"

// The loops that a CPU thread runs over one tile.
namespace launchlab::portable::mapping {

// They have no `omp simd`, which would lose the updates of a body that keeps state for each CPU
// thread, as ScatterView and random pools do. `Tag` is Kokkos's work tag, or void.
template <int Rank, class Index, class Tag, class Body>
class nest {
 public:
  static void visit(const void* erased, const box& tile, const int* order) {
    const Body& body = *static_cast<const Body*>(erased);
    bool narrow = true;
    bool left = true;
    bool right = true;
    for (int d = 0; d < Rank; ++d) {
      narrow = narrow && tile.lower[d] >= INT_MIN && tile.lower[d] <= INT_MAX - tile.extent[d];
      left = left && order[d] == d;
      right = right && order[d] == Rank - 1 - d;
    }
    if (narrow && right) return in_order<false>(body, tile);
    if constexpr (Rank > 1) {
      if (narrow && left) return in_order<true>(body, tile);
    }
    in_any_order(body, tile, order, std::make_integer_sequence<int, Rank>());
  }

 private:
  template <class... Indices>
  [[gnu::always_inline]] static void call(const Body& body, Indices... at) {
    if constexpr (std::is_void_v<Tag>) {
      body(static_cast<Index>(at)...);
    } else {
      body(Tag(), static_cast<Index>(at)...);
    }
  }

  // The compiler vectorises these loops because they count in int, which any index type widens
  // from, and because __restrict tells it that no store changes what the body captured.
  template <bool Left>
  [[gnu::noinline, gnu::flatten]] static void in_order(const Body& __restrict body,
                                                       const box& tile) {
    int first[Rank];
    int end[Rank];
    for (int d = 0; d < Rank; ++d) {
      first[d] = static_cast<int>(tile.lower[d]);
      end[d] = static_cast<int>(tile.lower[d] + tile.extent[d]);
    }
    // A captured value that is used only under an `if` must be in a register too.
    constexpr bool is_cheap = std::is_trivially_copy_constructible_v<Body> && sizeof(Body) <= 512;
    const std::conditional_t<is_cheap, Body, const Body&> own = body;
    loop<Left>(own, first, end);
  }

  template <bool Left, class... Outer>
  [[gnu::always_inline]] static void loop(const Body& body, const int* first, const int* end,
                                          Outer... outer) {
    constexpr int depth = sizeof...(Outer);
    if constexpr (depth == Rank) {
      call(body, outer...);
    } else {
      const int from = first[Left ? Rank - 1 - depth : depth];
      const int to = end[Left ? Rank - 1 - depth : depth];
      for (int i = from; i < to; ++i) enter<Left>(body, first, end, i, outer...);
    }
  }

  template <bool Left, class... Outer>
  [[gnu::always_inline]] static void enter(const Body& body, const int* first, const int* end,
                                           int i, Outer... outer) {
    if constexpr (Left) {
      loop<Left>(body, first, end, i, outer...);
    } else {
      loop<Left>(body, first, end, outer..., i);
    }
  }

  // For the other orders, and for indices past an int.
  template <int... D>
  [[gnu::noinline]] static void in_any_order(const Body& __restrict body, const box& tile,
                                             const int* order, std::integer_sequence<int, D...>) {
    const std::uint64_t step[]{std::uint64_t{Rank == 1 || order[0] == D}...};
    const auto length = static_cast<std::uint64_t>(tile.extent[order[0]]);
    std::int64_t row[Rank] = {};
    for (int place = 0; place < Rank;) {
      const std::uint64_t start[]{static_cast<std::uint64_t>(tile.at(D, row[D]))...};
      for (std::uint64_t i = 0; i < length; ++i) call(body, start[D] + i * step[D]...);
      for (place = 1; place < Rank; ++place) {
        if (++row[order[place]] < tile.extent[order[place]]) break;
        row[order[place]] = 0;
      }
    }
  }
};

}  // namespace launchlab::portable::mapping
