// The parts that choose a launch. A GPU's arithmetic is run on the host, so these need no device.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <launchlab/portable/parallel_for.hpp>
#include "portable/boxes.hpp"

namespace launchlab::portable::mapping {
namespace {

using std::int64_t;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr target hopper{true, 132 * 2048};

// Counts the visits to each task.
struct Tally {
  static void idle() {}

  const box& tasks;
  mutable std::vector<int> visits = std::vector<int>(static_cast<std::size_t>(tasks.tasks()));
  mutable int strays = 0;

  void add(const int64_t* at) const {
    const int64_t place = place_in(tasks, at);
    ++(place < 0 ? strays : visits[place]);
  }
  template <class... Indices>
  void visit(Indices... at) const {
    const int64_t all[]{static_cast<int64_t>(at)...};
    add(all);
  }
  bool each_once() const {
    return strays == 0 && std::ranges::all_of(visits, [](int count) { return count == 1; });
  }
};

template <int Rank, class Index>
bool grid_covers(const box& tasks, const choice& chosen) {
  const Tally tally{tasks};
  for_each_part(tasks, chosen, [&](const box& part) {
    const grid<Rank, Index> layout(part, chosen);
    for (int64_t k = 0; k < block_count(part, chosen) * chosen.threads(); ++k) {
      const auto block = static_cast<unsigned>(k / chosen.threads());
      const auto thread = static_cast<unsigned>(k % chosen.threads());
      layout.walk(block, thread, tally);
    }
  });
  return tally.each_once();
}

// A sum of terms such as `blockIdx.x / 4 % 3 * 32`.
int64_t evaluate(const std::string& formula, int64_t block, int64_t thread) {
  std::istringstream words("+ " + formula);
  int64_t sum = 0;
  int64_t term = 0;
  for (std::string sign, word; words >> sign >> word;) {
    const int64_t value = word == "blockIdx.x"    ? block
                          : word == "threadIdx.y" ? thread
                                                  : std::stoll(word);
    if (sign == "+") sum += std::exchange(term, value);
    if (sign == "/") term /= value;
    if (sign == "%") term %= value;
    if (sign == "*") term *= value;
  }
  return sum + term;
}

template <int Rank>
void expect_gpu_choices_right() {
  std::mt19937 random(Rank);
  for (int trial = 0; trial < 12; ++trial) {
    const box tasks = random_box(Rank, random);
    const int most_threads = 32 << random() % 6;
    const candidates all(tasks, {.first_is_fastest = trial % 2 == 0}, {true, 1 << random() % 12},
                         most_threads);
    for (int k = 0; k < all.size(); ++k) {
      const choice& chosen = all[k].mapping;
      ASSERT_LE(chosen.threads(), most_threads);
      ASSERT_LT(all[k].parent, k);
      ASSERT_TRUE((grid_covers<Rank, int>(tasks, chosen))) << to_text(chosen);
      ASSERT_TRUE(parse_choice(to_text(chosen)) == chosen) << to_text(chosen);
    }
    const choice any = random_choice(Rank, true, random);
    ASSERT_TRUE((grid_covers<Rank, int64_t>(tasks, any))) << to_text(any);
  }
}

TEST(Mapping, EveryGpuCandidateDoesEachTaskOnce) {
  expect_gpu_choices_right<1>();
  expect_gpu_choices_right<2>();
  expect_gpu_choices_right<3>();
  expect_gpu_choices_right<4>();
  expect_gpu_choices_right<6>();
}

TEST(Mapping, AnUnsignedIndexMayPassTheLargestInt) {
  const box tasks{1, {(int64_t{1} << 31) - 700}, {1500}};
  EXPECT_TRUE((grid_covers<1, unsigned>(tasks, parse_choice("threads=64 tasks=8"))));
}

TEST(Mapping, AHugeBoxIsCutIntoLaunchesThatFit) {
  const box tasks{3, {}, {5'000'000'011, 70'001, 3}};
  const choice chosen = parse_choice("threads=1024x1x1 tasks=64x1x1");
  double covered = 0;
  for_each_part(tasks, chosen, [&](const box& part) {
    EXPECT_LE(block_count(part, chosen), max_per_launch);
    EXPECT_LE(part.extent[0], max_per_launch);
    covered += part.tasks();
  });
  EXPECT_EQ(covered, tasks.tasks());
}

TEST(Mapping, TheTilesOfAnyNumberOfThreadsHoldEachTaskOnce) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const box tasks = random_box(3, random);
    const int workers = 1 + static_cast<int>(random() % 70);
    const candidates all(tasks, {}, {false, workers}, 1);
    const choice chosen = trial % 2 == 0 ? random_choice(3, false, random)
                                         : all[static_cast<int>(random() % all.size())].mapping;
    const Tally tally{tasks};
    const auto body = [&](int i, int j, int k) { tally.visit(i, j, k); };
    tiling tiles(tasks, fill_tile(chosen, tasks, workers), workers);
    for (int worker = 0; worker < workers; ++worker) {
      tiles.walk(worker, nest<3, int, void, decltype(body)>::visit, &body);
    }
    ASSERT_TRUE(tally.each_once()) << to_text(chosen) << " on " << workers;
  }
}

TEST(Mapping, TheArithmeticThatIsShownIsWhatRuns) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const box tasks = random_box(3, random);
    const choice chosen = random_choice(3, true, random);
    const auto block = static_cast<unsigned>(random() % block_count(tasks, chosen));
    const auto thread = static_cast<unsigned>(random() % chosen.threads());
    const Tally ran{tasks};
    grid<3, int>(tasks, chosen).walk(block, thread, ran);

    const Tally shown{tasks};
    int64_t at[3];
    for (int d = 0; d < 3; ++d) at[d] = evaluate(first_index(tasks, chosen, d), block, thread);
    for (int task = 0; task < chosen.tasks; ++task, at[chosen.axis] += chosen.task_step()) {
      shown.add(at);
    }
    ASSERT_EQ(shown.visits, ran.visits) << index_steps(tasks, chosen);
  }
  EXPECT_EQ(index_steps({2, {0, 1}, {1000, 99}}, parse_choice("threads=32x4 tasks=1x8")),
            "i0;blockIdx.x % 32 * 32 + threadIdx.y % 32;1000;\n"
            "-first;1 + blockIdx.x / 32 * 32 + threadIdx.y / 32;;\n"
            "i1;first;min(first + 32, 100);4\n");
}

TEST(Mapping, ATileOfTheUsersIsTheDefault) {
  const box tasks{2, {}, {4096, 4096}};
  EXPECT_EQ(to_text(candidates(tasks, {true, false, {16, 4}}, hopper, 1024)[0].mapping),
            "threads=16x4 tasks=1x1 order=0,1");
  EXPECT_EQ(to_text(candidates(tasks, {false, true, {16, 4}}, {false, 2}, 1)[0].mapping),
            "tile=16x4 order=1,0 schedule=dynamic");
}

TEST(Mapping, TextThatIsNoMappingGetsAdvice) {
  for (const auto& [text, advice] : {std::pair{"", "Start it with"},
                                     {"threads=0", "from 1 to 1024"},
                                     {"threads=64x64", "at most 1024"},
                                     {"threads=8x8 tasks=2x2", "one axis"},
                                     {"threads=8x8 order=1,1", "each index once"},
                                     {"tile=1x1x1x1x1x1x1", "at most 6"},
                                     {"tile=8 schedule=guided", "static or dynamic"},
                                     {"tile=8 tasks=2", "After tile="}}) {
    const std::string bad = text;
    EXPECT_THAT([&] { parse_choice(bad); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(advice)));
  }
}

// Runs a search for 100 calls whose times arrive in batches, and returns their total.
double learn(search& trials, int batch, const std::function<double(const choice&)>& seconds) {
  double total = 0;
  std::vector<std::pair<int, double>> late;
  for (int call = 1; call <= 100; ++call) {
    const int trial = trials.next();
    EXPECT_TRUE(call <= 50 || trial == search::none);
    const double time = seconds(trial == search::none ? trials.best() : trials[trial]);
    total += time;
    if (trial != search::none) late.emplace_back(trial, time);
    if (call % batch != 0) continue;
    for (const auto& [which, taken] : std::exchange(late, {})) trials.record(which, taken, 1);
  }
  EXPECT_TRUE(trials.is_settled());
  return total;
}

const candidates plane({2, {}, {16384, 16384}}, {.first_is_fastest = true}, hopper, 1024);

// As if each warp paid for each row that it touched, along an axis.
double rows_of_a_warp(const choice& chosen, int axis) {
  const int64_t across = chosen.order[0] == axis ? chosen.size[axis] : 32 / chosen.size[1 - axis];
  return 1e-3 * (1 + 8.0 / static_cast<double>(std::clamp<int64_t>(across, 1, 32)));
}

TEST(Search, FindsTheLayoutHoweverLateTheTimesCome) {
  for (const int batch : {1, 4, 25, 100}) {
    for (const int axis : {0, 1}) {
      search trials(plane);
      const double total =
          learn(trials, batch, [=](const choice& chosen) { return rows_of_a_warp(chosen, axis); });
      EXPECT_DOUBLE_EQ(rows_of_a_warp(trials.best(), axis), 1.25e-3);
      EXPECT_LT(total, 120 * rows_of_a_warp(trials[0], axis));
    }
  }
}

TEST(Search, TriesNoOtherLayoutOnceThePolicysOwnHasLed) {
  for (const int batch : {1, 4}) {
    search trials(plane);
    double slowest = 0;
    learn(trials, batch, [&](const choice& chosen) {
      slowest = std::max(slowest, rows_of_a_warp(chosen, 0));
      return rows_of_a_warp(chosen, 0);
    });
    EXPECT_DOUBLE_EQ(slowest, 2e-3) << "only the mildest, of 8x32 threads";
  }
}

TEST(Search, OneLuckyCallDoesNotDecide) {
  for (int lucky = 1; lucky < 20; ++lucky) {
    search trials(plane);
    int call = 0;
    learn(trials, 1,
          [&](const choice& chosen) { return ++call == lucky ? 1e-5 : rows_of_a_warp(chosen, 0); });
    EXPECT_DOUBLE_EQ(rows_of_a_warp(trials.best(), 0), 1.25e-3) << lucky;
  }
}

TEST(Search, ABriefLaunchIsTimedOnce) {
  search trials(plane);
  learn(trials, 1, [](const choice&) { return 3e-6; });
  EXPECT_EQ(trials.calls(), 3);
}

TEST(SavedMappings, ReadTheSameHoweverTheyWereSaved) {
  const std::string path = testing::TempDir() + "launchlab-saved-" + std::to_string(getpid());
  const auto read = [&](const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
    named_choices all;
    all.read_file(path.c_str());
    const choice* const found = all.find("a: #1 [x]", true, 2);
    return found == nullptr ? "" : to_text(*found);
  };
  for (const char* text :
       {"a: #1 [x]: threads=8x4\n", "\xef\xbb\xbf a: #1 [x] :threads=8x4 \r\n\r\n",
        "b: tile=*\ra: #1 [x]: threads=8x4  # note"}) {
    EXPECT_EQ(read(text), "threads=8x4 tasks=1x1 order=0,1");
  }
  EXPECT_THAT([&] { read("\r\nint main() {}"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr(path + ":2: Write a name")));
  EXPECT_THAT([&] { read({"a\0:\0", 4}); }, ThrowsMessage<std::runtime_error>(HasSubstr("UTF-8")));
  std::remove(path.c_str());
}

}  // namespace
}  // namespace launchlab::portable::mapping
