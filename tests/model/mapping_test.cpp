#include "model/mapping.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "model/random_launch.hpp"
#include "support/errors.hpp"

namespace launchlab::model {
namespace {

using Tasks = std::vector<std::uint64_t>;

// Sizes found by dealing cards, so that no formula is shared with the model.
std::vector<Tasks> deal_consecutive(std::uint64_t tasks, std::uint64_t parts) {
  std::vector<Tasks> dealt(parts);
  for (std::uint64_t task = 0; task < tasks; ++task) dealt[task % parts].push_back(0);
  std::uint64_t next = 0;
  for (auto& part : dealt) {
    for (auto& task : part) task = next++;
  }
  return dealt;
}

std::vector<Tasks> deal(const Mapping& mapping) {
  const std::uint64_t n = mapping.tasks();
  const std::uint64_t size = mapping.launch().block_size();
  const std::uint64_t threads = mapping.launch().block_count() * size;
  if (mapping.distribution() == Distribution::balanced) return deal_consecutive(n, threads);
  std::vector<Tasks> dealt(threads);
  if (mapping.distribution() == Distribution::block_stride) {
    std::uint64_t first = 0;
    for (const auto& region : deal_consecutive(n, threads / size)) {
      for (std::size_t i = 0; i < region.size(); ++i) dealt[first + i % size].push_back(region[i]);
      first += size;
    }
    return dealt;
  }
  for (std::uint64_t task = 0; task < n; ++task) {
    if (mapping.distribution() == Distribution::chunked) {
      dealt[task / (1 + n / threads)].push_back(task);
    } else if (mapping.distribution() == Distribution::grid_stride || task < threads) {
      dealt[task % threads].push_back(task);
    }
  }
  return dealt;
}

TEST(Mapping, AgreesWithDealingTheTasksOneByOne) {
  Dice dice(1);
  for (int round = 0; round < 300; ++round) {
    const Mapping mapping = dice.small_mapping();
    SCOPED_TRACE(describe(mapping));
    const auto dealt = deal(mapping);
    Tasks counts;
    std::uint64_t done = 0;
    std::uint64_t next_busy = dealt.size();
    for (std::uint64_t k = dealt.size(); k-- > 0;) {
      const TaskRun run = mapping.tasks_of(k);
      ASSERT_EQ(run.count, dealt[k].size());
      for (std::uint64_t pass = 0; pass < run.count; ++pass) {
        ASSERT_EQ(run.at(pass), dealt[k][pass]);
        ASSERT_TRUE((mapping.owner_of(run.at(pass)) == Owner{k, pass}));
      }
      if (run.count > 0) next_busy = k;
      ASSERT_TRUE(mapping.next_busy(k) == next_busy);
      ASSERT_TRUE(thread_index(mapping.launch(), coordinates_of(mapping.launch(), k)) == k);
      counts.push_back(run.count);
      done += run.count;
    }
    const auto summary = mapping.summary();
    EXPECT_EQ(to_string(summary.idle_threads), std::to_string(std::ranges::count(counts, 0U)));
    EXPECT_EQ(summary.min_tasks, std::ranges::min(counts));
    EXPECT_EQ(summary.max_tasks, std::ranges::max(counts));
    EXPECT_EQ(summary.undone_tasks, mapping.tasks() - done);
  }
}

TEST(Mapping, OwnersAndTasksAgreeAtAnySize) {
  Dice dice(2);
  const auto extent = [&dice](std::uint64_t limit) {
    return dice.pick<std::uint64_t>({1, limit, dice.between(1, limit)});
  };
  for (int round = 0; round < 3000; ++round) {
    const Launch launch({extent(max_grid.x), extent(max_grid.y), extent(max_grid.z)},
                        {extent(1024)});
    const auto tasks = dice.pick<std::uint64_t>({UINT64_MAX, (dice.bits() >> (round % 64)) | 1});
    const Mapping mapping(launch, tasks, distributions[dice.between(0, 4)].value);
    SCOPED_TRACE(describe(mapping));
    for (const auto task : {mapping.done_tasks() - 1, dice.bits() % mapping.done_tasks()}) {
      const Owner owner = mapping.owner_of(task).value();
      const TaskRun run = mapping.tasks_of(owner.k);
      ASSERT_LT(owner.pass, run.count);
      ASSERT_EQ(run.at(owner.pass), task);
      ASSERT_LT(run.at(run.count - 1), tasks);
    }
  }
}

TEST(Mapping, CountsMoreThan2To64Threads) {
  const Mapping mapping({max_grid, {1024}}, 10, Distribution::grid_stride);
  EXPECT_EQ(to_string(mapping.summary().total_threads), "9444444733164249676800");
  EXPECT_EQ(to_string(mapping.summary().idle_threads), "9444444733164249676790");
  EXPECT_EQ(coordinates_of(mapping.launch(), mapping.summary().total_threads - 1).block,
            (Dim3{max_grid.x - 1, max_grid.y - 1, max_grid.z - 1}));
}

TEST(Mapping, CountsTheLanesWastedInPartialWarps) {
  const auto summary = Mapping({{3}, {10, 5}}, 1, Distribution::balanced).summary();
  EXPECT_EQ(to_string(summary.warps), "6");
  EXPECT_EQ(to_string(summary.wasted_lanes), "42");
}

TEST(Mapping, NamesWhatIsOutOfRange) {
  const Mapping mapping({{2}, {4}}, 10, Distribution::one_per_thread);
  EXPECT_FALSE(mapping.owner_of(8).has_value());
  EXPECT_EQ(test::error_of([&] { mapping.owner_of(10); }),
            "there is no task 10. The tasks are 0 to 9.");
  EXPECT_EQ(test::error_of([&] { mapping.tasks_of(8); }),
            "there is no thread 8. This launch has threads 0 to 7.");
}

}  // namespace
}  // namespace launchlab::model
