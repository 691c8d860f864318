// Exercises 1 and 2, whose answers are the body of one CUDA thread.
#include <algorithm>

#include <fmt/ranges.h>

#include "checker/cases.hpp"
#include "checker/record.hpp"

namespace course {
namespace {

using launchlab::model::Dim3;
using launchlab::model::Distribution;
using launchlab::model::Launch;
using launchlab::model::Mapping;

struct Size {
  Launch launch;
  std::int64_t tasks;
};

Thread::Triple triple(const Dim3& d) {
  return {static_cast<unsigned>(d.x), static_cast<unsigned>(d.y), static_cast<unsigned>(d.z)};
}

// The launch's threads from K = `first` to its last, in the device's memory.
Watch seats(Rig& rig, const Launch& launch, std::int64_t first = 0) {
  std::vector<Seat> all;
  for (auto k = first; k < static_cast<std::int64_t>(launch.total_threads()); ++k) {
    const auto at = coordinates_of(launch, k);
    all.push_back(
        {{triple(at.thread), triple(at.block), triple(launch.threads()), triple(launch.blocks())},
         k});
  }
  return rig.array("threads", all);
}

// As `launchlab map` takes them.
std::string flags(const Size& size) {
  const auto shape = [](const Dim3& d) {
    return d.y * d.z == 1 ? std::to_string(d.x) : fmt::format("{},{},{}", d.x, d.y, d.z);
  };
  return fmt::format("--blocks {} --threads {} --tasks {}", shape(size.launch.blocks()),
                     shape(size.launch.threads()), size.tasks);
}

void check_tasks(Rig& rig, const Size& size, const ThreadsAnswer& answer) {
  const Watch tasks = rig.tasks(size.tasks);
  rig.run([&] { answer(seats(rig, size.launch), size.tasks, tasks); });
  const Record done(rig, tasks);
  done.expect_all("done");
  for (std::int64_t t = 0; t < size.tasks; ++t) {
    if (done[t].touches == 1) continue;
    fail("task {} was done {} times. K must differ for each thread, and the stride count them all.",
         t, done[t].touches);
  }
  done.expect_owners(Mapping(size.launch, size.tasks, Distribution::grid_stride));
}

// Too large to run whole, so only its last thread runs.
void check_last_thread(Rig& rig, const Size& size, const ThreadsAnswer& answer) {
  const auto threads = static_cast<std::int64_t>(size.launch.total_threads());
  const Watch tasks = rig.tasks(size.tasks);
  const char* const advice = "CUDA's built-ins are 32 bits wide: widen one before you multiply.";
  try {
    rig.run([&] { answer(seats(rig, size.launch, threads - 1), size.tasks, tasks); });
  } catch (const Failure& failure) {
    fail("{} {}", failure.what(), advice);
  }
  std::vector<std::int64_t> got;
  for (const Access& access : rig.accesses()) got.push_back(access.row);
  if (got == std::vector{threads - 1, 2 * threads - 1}) return;
  got.resize(std::min<std::size_t>(got.size(), 4));
  fail("the last thread should do tasks {} and {}, but began with {}. {}", threads - 1,
       2 * threads - 1, got, advice);
}

void check_saxpy(Rig& rig, const Size& size, const SaxpyAnswer& answer) {
  const float a = 3;
  const auto xs = whole_numbers(size.tasks, 1, 999, 1);
  auto ys = whole_numbers(size.tasks, 1, 999, 2);
  const Watch x = rig.array("x", xs);
  const Watch y = rig.array("y", ys);
  rig.run([&] { answer(seats(rig, size.launch), size.tasks, a, x, y); });
  for (std::int64_t i = 0; i < size.tasks; ++i) ys[i] += a * xs[i];
  const Record written(rig, y);
  written.expect_all("written");
  written.expect_one_thread_each("written");
  written.expect_values(ys);
  written.expect_owners(Mapping(size.launch, size.tasks, Distribution::block_stride));
}

}  // namespace

Cases threads_cases(const ThreadsAnswer& answer) {
  Cases cases;
  for (const Size& size : {Size{{{3}, {32}}, 96}, Size{{{3}, {32}}, 100}, Size{{{3}, {32}}, 0},
                           Size{{{2}, {5, 3, 2}}, 47}, Size{{{3, 2, 5}, {7, 4, 3}}, 10'007}}) {
    cases.push_back({flags(size), [=](Rig& rig) { check_tasks(rig, size, answer); }});
  }
  const Size huge{{{6'291'457}, {1024}}, 13'000'000'001};
  cases.push_back({flags(huge), [=](Rig& rig) { check_last_thread(rig, huge, answer); }});
  return cases;
}

Cases coalescing_cases(const SaxpyAnswer& answer) {
  Cases cases;
  for (const Size& size : {Size{{{1}, {32}}, 100}, Size{{{2}, {8}}, 64}, Size{{{3}, {8}}, 101},
                           Size{{{5}, {4}}, 3}, Size{{{2}, {8}}, 0}, Size{{{7}, {96}}, 10'007}}) {
    cases.push_back({flags(size), [=](Rig& rig) { check_saxpy(rig, size, answer); }});
  }
  return cases;
}

}  // namespace course
