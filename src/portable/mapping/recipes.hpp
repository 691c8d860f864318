#pragma once

#include <span>

// The candidates, before they are fitted to a launch. examples/loops has loops that need each kind.
namespace launchlab::portable::mapping {

struct recipe {
  static constexpr int root = -1;

  // The axes, by how fast the policy says that they vary. Two dimensions have no slow one.
  enum role { fast, middle, slow };
  enum flag {
    adjacent = 1,
    dynamic = 2,
    // These two are many times slower where they do not suit, so their parent must have led.
    risky = 4,
    costly = 8  // unlike a risky one, it is never tried before its parent's time is known
  };

  int parent;        // an earlier, milder row. If that one is slow, this is not tried.
  int size[3];       // threads or a tile's side, for each role
  role lead = fast;  // the one that does vary fastest
  int flags = 0;
  int tasks = 1;
  role along = fast;
};

inline std::span<const recipe> recipes_for(bool gpu, int rank) {
  constexpr int root = recipe::root;
  constexpr auto fast = recipe::fast;
  constexpr auto middle = recipe::middle;
  constexpr auto slow = recipe::slow;
  constexpr int adjacent = recipe::adjacent;
  constexpr int dynamic = recipe::dynamic;
  constexpr int risky = recipe::risky;
  constexpr int costly = recipe::costly;

  // clang-format off
  static constexpr recipe gpu_lines[]{
      {root, {256}},
      // 1: a light body gains from several tasks a thread, and one of bytes from adjacent tasks
      {root, {128}, fast, 0, 4},
      {1, {128}, fast, 0, 16},
      {1, {64}, fast, 0, 8},
      {1, {256}, fast, adjacent, 2},
      {4, {128}, fast, adjacent | risky, 4},
      {4, {64}, fast, adjacent | costly, 2},
      {1, {256}, fast, 0, 32},
      // 8: a heavy one
      {0, {128}},
      {8, {64}},
      {0, {128}, fast, 0, 2},
      {0, {512}},
      {11, {1024}}};
  static constexpr recipe gpu_planes[]{
      {root, {32, 8}, fast, adjacent, 4, middle},
      {root, {64, 4}},
      // 2: arrays that run along the other axis, or along both
      {root, {8, 32}, fast, 0, 4, fast},
      {2, {4, 64}, fast, risky, 8, fast},
      {2, {8, 32}, middle, risky, 8, fast},
      {3, {8, 16}, middle, adjacent | costly, 8, fast},
      {4, {1, 128}, middle, costly, 16, fast},
      {4, {4, 32}, middle, adjacent | costly, 8, fast},
      {4, {4, 64}, middle, costly},
      {8, {1, 128}, middle, costly},
      {2, {16, 16}, fast, 0, 4, fast},
      // 11: a heavy body
      {1, {32, 4}},
      {1, {128, 1}},
      {1, {32, 16}},
      {12, {512, 1}},
      {0, {32, 4}, fast, 0, 2, fast},
      {0, {128, 1}, fast, 0, 2, middle},
      // 17: a light one
      {0, {128, 1}, fast, 0, 8, middle},
      {17, {128, 1}, fast, 0, 16, middle},
      {0, {32, 4}, fast, adjacent, 8, middle},
      {0, {32, 8}, fast, 0, 8, fast},
      {0, {128, 1}, fast, 0, 4, fast}};
  static constexpr recipe gpu_cubes[]{
      {root, {16, 4, 4}, fast, 0, 4, fast},
      {root, {64, 4, 1}},
      // 2: arrays that run along another axis, or along two
      {root, {8, 4, 8}, fast, 0, 4, fast},
      {2, {4, 64, 1}, fast, risky, 4, fast},
      {2, {8, 1, 32}, slow, risky, 4, middle},
      {4, {1, 1, 128}, slow, costly, 8, fast},
      {4, {1, 4, 64}, slow, costly},
      {4, {2, 2, 64}, slow, costly, 8, fast},
      {2, {4, 1, 64}, fast, risky, 4, fast},
      {3, {8, 32, 1}, middle, costly, 4, slow},
      {9, {1, 128, 1}, middle, costly, 8, slow},
      {2, {16, 16, 1}, fast, 0, 4, fast},
      // 12: a heavy body
      {1, {32, 8, 1}},
      {1, {128, 1, 1}},
      {1, {32, 2, 4}},
      {0, {64, 4, 1}, fast, 0, 2, slow},
      // 16: a light one
      {root, {128, 1, 1}, fast, 0, 8, slow},
      {16, {128, 1, 1}, fast, 0, 16, slow},
      {0, {32, 8, 1}, fast, 0, 16, slow},
      {0, {32, 4, 2}, fast, 0, 16, fast},
      {0, {128, 1, 1}, fast, 0, 4, middle},
      {0, {32, 4, 1}, fast, adjacent, 8, middle},
      {root, {64, 2, 2}, fast, 0, 4, slow}};

  // A side of 0 is as long as it can be while every thread has work.
  static constexpr recipe cpu_lines[]{
      {root, {0}},
      {root, {0}, fast, dynamic}};
  static constexpr recipe cpu_planes[]{
      {root, {0, 0}},
      {root, {0, 0}, fast, dynamic},
      // 2: arrays that run along the other axis, or along both
      {root, {16, 256}},
      {2, {16, 256}, middle},
      {3, {0, 0}, middle},
      {4, {0, 0}, middle, dynamic},
      {2, {256, 16}, middle},
      {2, {32, 32}, fast, dynamic},
      {2, {128, 128}, middle, dynamic},
      // 9: rows that are too long for the cache
      {0, {1024, 0}},
      {0, {256, 16}, fast, dynamic}};
  static constexpr recipe cpu_cubes[]{
      {root, {0, 0, 0}},
      {root, {0, 0, 0}, fast, dynamic},
      // 2: arrays that run along another axis, or along two
      {root, {32, 1, 32}},
      {2, {0, 0, 0}, slow},
      {3, {0, 0, 0}, slow, dynamic},
      {2, {16, 1, 0}},
      {2, {32, 1, 32}, slow},
      {2, {16, 16, 16}},
      {0, {32, 32, 1}},
      {8, {0, 0, 0}, middle},
      // 10: planes that are too large for the cache
      {0, {0, 16, 0}},
      {0, {0, 4, 0}, fast, dynamic}};
  // clang-format on

  using table = std::span<const recipe>;
  if (gpu) return rank == 1 ? table(gpu_lines) : rank == 2 ? table(gpu_planes) : table(gpu_cubes);
  return rank == 1 ? table(cpu_lines) : rank == 2 ? table(cpu_planes) : table(cpu_cubes);
}

}  // namespace launchlab::portable::mapping
