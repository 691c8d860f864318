// How the tuned scan and sparse product cut up their work.
#include <gmock/gmock.h>

#include <random>
#include <vector>

#include "kernels/scan.hpp"
#include "kernels/spmv.hpp"

namespace launchlab::kernels {
namespace {

TEST(Ticket, TakesNothingThatTheCallBeforeLeft) {
  constexpr unsigned tiles = 13;
  EXPECT_FALSE(Ticket(5, tiles).is_known(0));
  for (const Status call : {Status{1}, Status{2}, (Status{1} << 31) - 1, Status{1} << 32}) {
    const Ticket before(call * tiles - 1, tiles);
    const Ticket now(call * tiles + 4, tiles);
    EXPECT_EQ(now.tile, 4);
    EXPECT_FALSE(now.is_known(before.running_sum(~0U))) << call;
    EXPECT_TRUE(now.is_known(now.own_sum(~0U)) && !now.is_running(now.own_sum(~0U))) << call;
    EXPECT_TRUE(now.is_running(now.running_sum(0))) << call;
  }
}

TEST(Parts, FitTheirRoomAndShareNoShortRow) {
  std::mt19937 random(25);
  for (int round = 0; round < 300; ++round) {
    const unsigned longest = random() % 40;
    std::vector<int> starts{0};
    for (auto rows = random() % 500; rows > 0; --rows)
      starts.push_back(starts.back() + static_cast<int>(random() % (longest + 1)));
    Spmv<float> matrix{};
    matrix.rows = static_cast<int>(starts.size()) - 1;
    matrix.entries = starts.back();
    matrix.row_start = starts.data();
    const auto room = static_cast<Index>(1 + random() % 600);
    const Parts parts(matrix, room, longest);
    Cut from = parts.start_of(0, matrix);
    ASSERT_EQ(from.row + from.entry, 0);
    for (Index part = 1; part <= parts.count; ++part) {
      const Cut to = parts.start_of(part, matrix);
      ASSERT_THAT(to.entry - from.entry, testing::AllOf(testing::Ge(0), testing::Le(room)));
      ASSERT_TRUE(!parts.whole_rows || to.entry == starts.at(to.row));
      from = to;
    }
    ASSERT_EQ(std::pair(from.row, from.entry), std::pair(matrix.rows, matrix.entries));
  }
}

}  // namespace
}  // namespace launchlab::kernels
