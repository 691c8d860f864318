// Exercises 1 and 2, whose answers are the body of one CUDA thread.
#include <algorithm>

#include <fmt/ranges.h>

#include "checker/cases.hpp"
#include "checker/problems.hpp"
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

  std::int64_t threads() const { return static_cast<std::int64_t>(launch.total_threads()); }
};

Thread::Triple triple(const Dim3& d) {
  return {static_cast<unsigned>(d.x), static_cast<unsigned>(d.y), static_cast<unsigned>(d.z)};
}

// The launch's threads from K = `first` to its last, in the device's memory.
Watch threads_of(Rig& rig, const Size& size, std::int64_t first = 0) {
  std::vector<Thread> all;
  for (std::int64_t k = first; k < size.threads(); ++k) {
    const auto at = coordinates_of(size.launch, k);
    all.push_back({triple(at.thread), triple(at.block), triple(size.launch.threads()),
                   triple(size.launch.blocks())});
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

void check_tasks(Rig& rig, const Size& size, ThreadsAnswer answer) {
  const Watch tasks = rig.array("tasks", std::vector<int>(size.tasks), 0);
  const Watch threads = threads_of(rig, size);
  rig.run([&] { answer(threads, size.tasks, tasks); });
  const Record done(rig, tasks, Record::writes);
  done.expect_all();
  for (std::int64_t t = 0; t < size.tasks; ++t) {
    const int times = static_cast<const int*>(tasks.data)[t];
    if (times == 1) continue;
    fail("task {} was done {} times. K must differ for each thread, and the stride count them all.",
         t, times);
  }
  done.expect_owners(Mapping(size.launch, size.tasks, Distribution::grid_stride));
}

void check_saxpy(Rig& rig, const Size& size, SaxpyAnswer answer) {
  const float a = 3;
  const Values xs = whole_numbers(size.tasks, 1, 999, 1);
  Values ys = whole_numbers(size.tasks, 1, 999, 2);
  const Watch x = rig.array("x", xs);
  const Watch y = rig.array("y", ys);
  const Watch threads = threads_of(rig, size);
  rig.run([&] { answer(threads, size.tasks, a, x, y); });
  for (std::int64_t i = 0; i < size.tasks; ++i) ys[i] += a * xs[i];
  const Record written(rig, y, Record::writes);
  written.expect_all();
  written.expect_values(ys);
  written.expect_owners(Mapping(size.launch, size.tasks, Distribution::block_stride));
}

// For an answer that is right at small sizes, and wrong at huge ones.
constexpr const char* overflow =
    "an index or a product has overflowed 32 bits. Keep indices in int64_t. CUDA's built-ins are "
    "32 bits wide: widen one before you multiply.";

// For a launch that is too large to run whole: `run` runs only its last thread, which must touch
// just these elements of `array`.
void check_last_thread(Rig& rig, const Watch& array, const std::vector<std::int64_t>& expected,
                       const std::function<void()>& run) {
  if (!rig.logs()) return;
  try {
    rig.run(run);
  } catch (const Failure&) {
    // Why an index left the bounds is for the first failed check to say.
    if (!rig.right_so_far && rig.log.accesses.empty()) throw;
    if (!rig.right_so_far) fail("the last thread left the bounds, or never ended.");
    fail("the last thread left the bounds, or never ended: {}", overflow);
  }
  std::vector<std::int64_t> got;
  for (const Log::Access& access : rig.log.accesses) {
    if (access.array == array.id) got.push_back(access.element);
  }
  std::ranges::sort(got);
  got.erase(std::ranges::unique(got).begin(), got.end());
  if (got == expected) return;
  const std::size_t count = got.size();
  got.resize(std::min<std::size_t>(count, 3));
  fail("the last thread should do tasks {}, but did {}{}{}{}", fmt::join(expected, " and "),
       count == 0 ? "none" : fmt::to_string(fmt::join(got, ", ")), count > 3 ? " and more" : "",
       rig.right_so_far ? ": " : ".", rig.right_so_far ? overflow : "");
}

// A region of over 2^32 elements. The simulated GPU stops its last thread long before the end.
void check_long_region(Rig& rig, const Size& size, SaxpyAnswer answer) {
  if (!rig.logs()) return;
  const Watch x = rig.phantom("x", size.tasks);
  const Watch y = rig.phantom("y", size.tasks);
  const Watch last = threads_of(rig, size, size.threads() - 1);
  bool stopped = false;
  try {
    rig.run([&] { answer(last, size.tasks, 3, x, y); });
  } catch (const Failure&) {
    stopped = rig.log.accesses.size() > 100'000;
  }
  const Mapping mapping(size.launch, size.tasks, Distribution::block_stride);
  const auto is_its_own = [&](const Log::Access& access) {
    return static_cast<std::int64_t>(mapping.owner_of(access.element)->k) == size.threads() - 1;
  };
  const auto first = std::ranges::find(rig.log.accesses, y.id, &Log::Access::array);
  if (stopped && first != rig.log.accesses.end() && is_its_own(*first) &&
      is_its_own(rig.log.accesses.back())) {
    return;
  }
  fail("the last thread did not keep to its own elements{}{}", rig.right_so_far ? ": " : ".",
       rig.right_so_far ? overflow : "");
}

}  // namespace

Cases threads_cases(ThreadsAnswer answer) {
  Cases cases;
  for (const Size& size : {Size{{{3}, {32}}, 96}, Size{{{3}, {32}}, 100}, Size{{{3}, {32}}, 0},
                           Size{{{2}, {5, 3, 2}}, 47}, Size{{{3, 2, 5}, {7, 4, 3}}, 10'007}}) {
    cases.push_back({flags(size), [=](Rig& rig) { check_tasks(rig, size, answer); }});
  }
  // More than 2^32 threads, and then more than 2^32 blocks.
  for (const Size& size : {Size{{{6'291'457}, {1024}}, 13'000'000'001},
                           Size{{{70'001, 40'009, 3}, {2}}, 34'000'000'001}}) {
    cases.push_back({flags(size), [=](Rig& rig) {
                       const Watch tasks = rig.phantom("tasks", size.tasks, 0);
                       const Watch last = threads_of(rig, size, size.threads() - 1);
                       check_last_thread(rig, tasks, {size.threads() - 1, 2 * size.threads() - 1},
                                         [&] { answer(last, size.tasks, tasks); });
                     }});
  }
  return cases;
}

Cases coalescing_cases(SaxpyAnswer answer) {
  Cases cases;
  for (const Size& size : {Size{{{1}, {32}}, 100}, Size{{{2}, {8}}, 64}, Size{{{3}, {8}}, 101},
                           Size{{{5}, {4}}, 3}, Size{{{2}, {8}}, 0}, Size{{{7}, {96}}, 10'007}}) {
    cases.push_back({flags(size), [=](Rig& rig) { check_saxpy(rig, size, answer); }});
  }
  // The last region has 2,048 elements, and its last thread takes two of them.
  const Size huge{{{6'291'457}, {1024}}, std::int64_t{6'291'457} * 2048 + 1001};
  cases.push_back({flags(huge), [=](Rig& rig) {
                     const Watch x = rig.phantom("x", huge.tasks);
                     const Watch y = rig.phantom("y", huge.tasks);
                     const Watch last = threads_of(rig, huge, huge.threads() - 1);
                     check_last_thread(rig, y, {huge.tasks - 1025, huge.tasks - 1},
                                       [&] { answer(last, huge.tasks, 3, x, y); });
                   }});
  const Size few{{{3}, {2}}, 13'000'000'001};
  cases.push_back({flags(few), [=](Rig& rig) { check_long_region(rig, few, answer); }});
  return cases;
}

}  // namespace course
