// The GPU's tuned transpose, whose tile depends on the shape, with its threads run in turn.
#include <gmock/gmock.h>

#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include "common/transpose_tile.hpp"

namespace launchlab::test {
namespace {

template <class T>
bool is_transposed(Index rows, Index columns) {
  std::vector<T> in(rows * columns);
  std::vector<T> out(in.size(), -1);
  std::iota(in.begin(), in.end(), 0);
  const kernels::Transpose<T> t{
      .rows = rows, .columns = columns, .in = in.data(), .out = out.data()};
  common::with_tile(t, 64, [&]<class Tile>(std::type_identity<Tile> /*which*/) {
    typename Tile::Cells cells;
    for (unsigned number = 0; number < Tile::count(t); ++number) {
      const Tile tile(t, number, static_cast<unsigned>(Tile::count_down(t)));
      for (unsigned thread = 0; thread < Tile::threads; ++thread) tile.load(t, thread, cells);
      for (unsigned thread = 0; thread < Tile::threads; ++thread) tile.store(t, thread, cells);
    }
  });
  for (Index e = 0; e < rows * columns; ++e) {
    if (out[e] != in[e % rows * columns + e / rows]) return false;
  }
  return true;
}

TEST(TransposeTiles, AreRightWithAnyShortSide) {
  std::mt19937 random(25);
  for (Index side = 1; side < 600; side += side < 150 ? 1 : 37) {
    const Index length = side + static_cast<Index>(random() % (20'000 / side + 200));
    for (const Index other : {length, length / 8 * 8 + 8}) {
      ASSERT_TRUE(is_transposed<float>(side, other) && is_transposed<double>(side, other))
          << side << "x" << other;
      ASSERT_TRUE(is_transposed<float>(other, side) && is_transposed<double>(other, side))
          << other << "x" << side;
    }
  }
}

}  // namespace
}  // namespace launchlab::test
