// The screen, on any number of threads, must change nothing but the time that a launch takes.
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/banks.hpp"
#include "model/error.hpp"
#include "model/sectors.hpp"
#include "results/simulation_file.hpp"
#include "rig.hpp"
#include "simulator/machine/grid.hpp"

namespace launchlab::test {
namespace {

using simulator::CheckChoice;
using simulator::Options;

// Block 0 takes so long that other threads start, and overtake it.
constexpr std::string_view slow_start = R"(
setp.eq.u32 p, i, 0; selp.u32 c, 30000, 1, p; WAIT: sub.u32 c, c, 1; setp.ne.u32 p, c, 0; @p bra WAIT;
mov.u32 b, i; mov.u32 a, 0;
)";

class Draw {
 public:
  explicit Draw(unsigned seed) : random_(seed) {}

  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
  std::string_view one_of(std::initializer_list<std::string_view> all) {
    return all.begin()[below(all.size())];
  }

  // Most are right by themselves. Whether they are right together is for the checks to say.
  std::string statement() {
    const std::string_view guard =
        one_of({"", "", "", "setp.lt.u32 q, t, 20; @q", "setp.eq.u32 q, t, 33; @q",
                "setp.eq.u32 q, block, 5; @q"});
    const std::string_view width = one_of({"u32", "u32", "u32", "u16", "u8"});
    const std::string_view neighbour =
        one_of({"mov.u32 c, t;", "mov.u32 c, t;", "xor.b32 c, t, 1;", "xor.b32 c, t, 32;"});
    const auto in_tile = [&](std::string_view access) {
      return fmt::format("{} mov.u32 slot, tile; mad.lo.u32 slot, c, 4, slot; {} {}", neighbour,
                         guard, access);
    };
    const auto in_out = [&](std::string_view access) {
      return fmt::format("{} mad.lo.u32 c, block, {}, c; mad.wide.u32 x, c, 4, out; {} {}",
                         neighbour, one_of({"64", "64", "64", "64", "64", "63"}), guard, access);
    };
    const auto load = [&](std::string_view space, std::string_view place) {
      return fmt::format("ld.{}.{} a, [{}]; add.u32 b, b, a;", space, width, place);
    };
    switch (below(14)) {
      case 0:
      case 1:
        return in_out(fmt::format("st.global.{} [x], b;", width));
      case 2:
        return in_out(load(one_of({"global", "global", "global.nc"}), "x"));
      case 3:
        return in_tile(fmt::format("st.shared.{} [slot], b;", width));
      case 4:
        return in_tile(load("shared", "slot"));
      case 5:
        return in_tile("red.shared.add.u32 [slot], b;");
      case 6:
        return fmt::format(
            "mul.lo.u32 c, b, {}; and.b32 c, c, 511; mad.wide.u32 x, c, 4, in; {} {}", below(40),
            guard, load("global", "x"));
      case 7:
        return fmt::format(
            "and.b32 c, b, 7; mad.wide.u32 x, c, 4, out; cvt.rn.f32.u32 f, b; div.rn.f32 f, f, "
            "7.0; {} {}",
            guard, one_of({"red.global.add.f32 [x], f;", "atom.global.add.u32 b, [x], 1;"}));
      case 8:
        return "bar.warp.sync -1;";
      case 9:
        return "shfl.sync.bfly.b32 b, b, 3, 31, -1;";
      case 10:
        return fmt::format("{} {}", guard, load("global", one_of({"its", "its+4", "mine", "out"})));
      default:
        return "bar.sync 0;";
    }
  }

  std::string kernel() {
    std::string body(slow_start);
    if (below(4) != 0) body += "st.shared.u32 [slot], t; bar.sync 0;\n";
    for (unsigned left = 2 + below(6); left > 0; --left) body += statement() + "\n";
    return body;
  }

 private:
  std::mt19937 random_;
};

// Counts the launches that the screen passed, and the accesses of those that it did not.
struct Observer : simulator::Watcher {
  void summarised(const simulator::Grid& /*grid*/, const simulator::Summary& /*all*/) override {
    ++passed;
  }
  void accessed(const simulator::Access& /*access*/) override { ++accesses; }

  unsigned passed = 0;
  unsigned accesses = 0;
};

// A rig that can launch one kernel again.
struct Bench {
  Bench(std::size_t elements, const Options& options) : rig(elements, options) {
    rig.gpu.watch(observer);
  }

  const simulator::Kernel& load(std::string_view body) {
    return *rig.gpu.kernel(rig.gpu.load(Rig::module_with(body)), "k");
  }
  void launch(const simulator::Kernel& kernel, std::uint64_t blocks, std::uint64_t threads) {
    const std::array<void*, 2> arguments{static_cast<void*>(&rig.in), static_cast<void*>(&rig.out)};
    rig.gpu.launch(kernel, {{blocks, 1, 1}, {threads, 1, 1}}, arguments.data());
  }

  Observer observer;
  Rig rig;
};

Options options_with(std::uint64_t threads, bool screens, std::string_view checks = "all") {
  Options options;
  options.checks = CheckChoice::parse(checks);
  options.threads = threads;
  options.screens = screens;
  return options;
}

struct Ending {
  Words values;
  std::string report;
  unsigned passed;
};

// Two kernels, each launched a few times, with a copy now and then.
Ending run_program(unsigned seed, const Options& options) {
  constexpr std::size_t blocks = 20;
  constexpr std::size_t elements = blocks * 64 + 1;
  Draw draw(seed);
  Bench bench(elements, options);
  if (draw.below(4) != 0) bench.rig.clear_out();
  const std::array kernels{&bench.load(draw.kernel()), &bench.load(draw.kernel())};
  for (int launch = 0; launch < 5; ++launch) {
    bench.launch(*kernels.at(draw.below(3) / 2), blocks, 64);
    if (const unsigned next = draw.below(10); next == 0) {
      bench.rig.gpu.fill(bench.rig.in, 3, 400);
    } else if (next == 1) {
      bench.rig.gpu.copy(bench.rig.in, bench.rig.out, 400);
    } else if (next == 2) {
      bench.rig.gpu.fill(bench.rig.out, 1, 400);
    }
  }
  Words values = bench.rig.read_out(elements);
  StringSink report;
  results::write_simulation(report, bench.rig.gpu.report());
  return {values, report.str(), bench.observer.passed};
}

TEST(Screen, RandomProgramsEndTheSameWithoutItAndOnAnyThreads) {
  constexpr unsigned programs = 200;
  unsigned passed = 0;
  for (unsigned seed = 0; seed < programs; ++seed) {
    const std::string_view checks = seed % 10 == 0 ? "none" : seed % 10 == 1 ? "race" : "all";
    const Ending plain = run_program(seed, options_with(1, false, checks));
    ASSERT_EQ(plain.passed, 0U);
    for (const std::uint64_t threads : {1, 4}) {
      const Ending screened = run_program(seed, options_with(threads, true, checks));
      ASSERT_EQ(screened.report, plain.report) << "seed " << seed << ", threads " << threads;
      ASSERT_EQ(screened.values, plain.values) << "seed " << seed << ", threads " << threads;
      passed += screened.passed;
    }
  }
  // Of 10 launches a program, many must go each way.
  EXPECT_GT(passed, 3 * programs);
  EXPECT_LT(passed, 8 * programs);
}

TEST(Screen, AHistogramEndsTheSameOnAnyThreads) {
  const auto ending = [](const Options& options, unsigned bins) {
    Bench bench(40'000, options);
    bench.rig.clear_out();
    // One thread has a bin to itself, and adds to it twice.
    bench.launch(bench.load(fmt::format(R"(
      rem.u32 a, i, {0}; setp.eq.u32 p, i, 777; @p mov.u32 a, {0}; mad.wide.u32 x, a, 4, out;
      red.global.add.u32 [x], t; red.global.add.s32 [x], -3;)",
                                        bins)),
                 600, 256);
    StringSink report;
    results::write_simulation(report, bench.rig.gpu.report());
    EXPECT_EQ(bench.observer.passed, options.screens ? 1U : 0U);
    return std::pair(bench.rig.read_out(bins + 1), report.str());
  };
  for (const unsigned bins : {1, 7, 100, 30'000})
    EXPECT_EQ(ending(options_with(4, true), bins), ending(options_with(1, false), bins)) << bins;
}

TEST(Screen, ARepeatIsCheckedAgainOnceItsIndicesChange) {
  Bench bench(128, options_with(2, true));
  const auto& scatter =
      bench.load("ld.global.u32 a, [its]; mad.wide.u32 x, a, 4, out; st.global.u32 [x], i;");
  for (int launch = 0; launch < 3; ++launch) bench.launch(scatter, 2, 64);
  EXPECT_EQ(bench.observer.accesses, 0U);
  EXPECT_EQ(bench.rig.found(), Found{});
  bench.rig.gpu.fill(static_cast<int*>(bench.rig.in) + 100, 0, 4);
  bench.launch(scatter, 2, 64);
  EXPECT_EQ(bench.rig.found(), (Found{{"race", 1}}));
}

TEST(Screen, ARepeatThatSteersItselfIsCheckedEachTime) {
  Bench bench(128, options_with(1, true));
  bench.rig.clear_out();
  const auto& counter = bench.load(R"(
    ld.global.u32 a, [mine]; add.u32 a, a, 1; st.global.u32 [mine], a;
    setp.eq.u32 p, a, 9; @p st.global.u32 [mine+4096], a;)");
  for (int launch = 0; launch < 8; ++launch) bench.launch(counter, 2, 64);
  EXPECT_EQ(bench.rig.found(), Found{});
  bench.launch(counter, 2, 64);
  EXPECT_EQ(bench.rig.found(), (Found{{"out-of-bounds", 128}}));
  EXPECT_EQ(bench.rig.read_out(128), Words(128, 9));
}

TEST(Screen, ARaceIsFoundAfterItsClockHasStartedAgain) {
  for (const bool races : {false, true}) {
    Bench bench(64, options_with(1, true));
    bench.launch(bench.load(fmt::format(R"(
      st.shared.u32 [slot], t; st.global.u32 [mine], t; mov.u32 c, 70000;
      AGAIN: bar.sync 0; sub.u32 c, c, 1; setp.ne.u32 p, c, 0; @p bra AGAIN;
      st.global.u32 [mine], t; ld.shared.u32 a, [tile]; {}
      setp.eq.u32 p, t, 0; @p st.shared.u32 [tile], a; st.global.u32 [mine], a;)",
                                        races ? "" : "bar.sync 0;")),
                 1, 64);
    EXPECT_EQ(bench.rig.found().contains("race"), races);
    EXPECT_EQ(bench.observer.passed, races ? 0U : 1U);
  }
}

TEST(Screen, LongBlocksPassUnlessTheyRace) {
  constexpr std::size_t bytes = 3 << 20;
  const std::string sweep = fmt::format(
      "{{ cvt.u64.u32 y, i; MORE: add.u64 x, out, y; ld.global.u8 a, [x]; add.u32 a, a, 1;"
      "st.global.u8 [x], a; add.u64 y, y, 128; setp.lt.u64 p, y, {}; @p bra MORE; }}\n",
      bytes);
  const auto ending = [&](std::string_view then) {
    Bench bench(bytes / 4, options_with(2, true));
    bench.rig.clear_out();
    bench.launch(bench.load(sweep + std::string(then)), 2, 64);
    const results::WriterRun run = bench.rig.gpu.report().arrays.back().runs.back();
    EXPECT_EQ(run.thread_of(bytes / 4 - 1), 124U);
    EXPECT_EQ(bench.rig.read_out(bytes / 4), Words(bytes / 4, 0x0101'0101));
    return std::pair(bench.observer.passed, bench.rig.found());
  };
  EXPECT_EQ(ending(""), std::pair(1U, Found{}));
  EXPECT_EQ(
      ending("cvt.u64.u32 y, i; add.u64 x, out, y; ld.global.u8 a, [x]; st.global.u8 [x], a;"),
      std::pair(1U, Found{}));
  EXPECT_EQ(ending("setp.eq.u32 p, i, 40; @p ld.global.u8 a, [out]; @p st.global.u32 [in], a;"),
            std::pair(0U, Found{{"race", 1}}));
}

TEST(Costs, OfRandomRequestsAreTheModels) {
  Draw draw(1);
  Bench bench(512, options_with(1, true));
  const auto& gather = bench.load(R"(
    ld.global.u32 a, [mine]; setp.lt.u32 p, a, 512; @p cvt.u64.u32 x, a; @p add.u64 x, x, in;
    @p red.global.or.b32 [x], 0; mov.u32 slot, tile; add.u32 slot, slot, a; @p red.shared.or.b32 [slot], 0;)");
  for (int request = 0; request < 200; ++request) {
    Words offsets(32, 512);
    model::LaneAddresses lanes;
    std::vector<std::uint64_t> starts;
    const unsigned range = 1 + draw.below(128);
    for (std::size_t lane = 0; lane < 32; ++lane) {
      if (lane == 9 || draw.below(4) != 0)
        lanes[lane] = starts.emplace_back(offsets[lane] = 4 * draw.below(range));
    }
    bench.rig.gpu.copy(bench.rig.out, offsets.data(), 128);
    bench.launch(gather, 1, 32);
    const results::Counts counts = bench.rig.counts();
    const auto [sectors, elements] = model::count_sectors(std::span(starts), 4);
    ASSERT_EQ(counts.global_atomics, (results::Traffic{1, sectors, (elements + 7) / 8}));
    ASSERT_EQ(counts.shared_atomics.cost, model::count_wavefronts(lanes, 4, true).taken);
  }
}

TEST(CheckChoice, OnlyTheChosenChecksReport) {
  const auto found_with = [](std::string_view checks) {
    Rig rig(128, options_with(2, true, checks));
    rig.run(2, 64, "ld.global.u32 a, [mine]; st.global.u32 [in], i; st.global.u32 [its+4096], a;");
    std::string kinds;
    for (const auto& [kind, count] : rig.found()) kinds += kind + " ";
    return kinds + (rig.counts().global_loads.requests != 0 ? "costs" : "");
  };
  EXPECT_EQ(found_with("all"), "out-of-bounds race uninitialized costs");
  EXPECT_EQ(found_with("Race, costs"), "race costs");
  EXPECT_EQ(found_with("uninitialized,out_of_bounds"), "out-of-bounds uninitialized ");
  EXPECT_EQ(found_with("none"), "");
  EXPECT_EQ(CheckChoice::parse("all").left_out(), "");
  EXPECT_EQ(CheckChoice::parse("none").left_out(), CheckChoice::names());
  for (const char* bad : {"", ",", "races", "none,race"})
    EXPECT_THROW(CheckChoice::parse(bad), InputError);
}

}  // namespace
}  // namespace launchlab::test
