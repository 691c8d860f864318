#include "model/launch.hpp"

#include <gtest/gtest.h>

#include "model/random_launch.hpp"

namespace launchlab::model {
namespace {

TEST(Launch, AutoCoversTheTasksWithNoBlockToSpare) {
  Dice dice(17);
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t tasks = (dice.bits() >> dice.between(2, 63)) + 1;
    const Launch launch = covering_launch(tasks, {dice.between(1, 32), dice.between(1, 32)});
    // Past gridDim.x's limit, a row of the grid can be shortened only by one block in every row.
    const Wide spare = Wide{launch.blocks().y} * launch.blocks().z * launch.block_size();
    ASSERT_TRUE(launch.total_threads() >= tasks && launch.total_threads() - spare < tasks) << tasks;
    ASSERT_EQ(launch.blocks().y == 1, divide_up(tasks, launch.block_size()) <= max_grid.x) << tasks;
  }
}

TEST(Launch, CoordinatesAndKAreInverses) {
  Dice dice(18);
  for (int round = 0; round < 2000; ++round) {
    const Launch launch(
        {dice.between(1, max_grid.x), dice.between(1, max_grid.y), dice.between(1, max_grid.z)},
        {dice.between(1, 16), dice.between(1, 8), dice.between(1, 8)});
    const Wide k = Wide{dice.bits()} * dice.bits() % launch.total_threads();
    ASSERT_EQ(to_string(thread_index(launch, coordinates_of(launch, k))), to_string(k));
  }
}

}  // namespace
}  // namespace launchlab::model
