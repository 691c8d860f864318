// Exercise 6.
#include <algorithm>

#include "checker/cases.hpp"
#include "checker/record.hpp"

namespace course {
namespace {

constexpr int columns = 257;

void check(Rig& rig, const std::vector<int>& lengths, const SpmvAnswer& answer) {
  std::vector<int> starts{0};
  for (const int length : lengths) starts.push_back(starts.back() + length);
  const auto picks = whole_numbers(starts.back(), 0, columns - 1, 1);
  const std::vector<int> indices(picks.begin(), picks.end());
  const auto values = whole_numbers(starts.back(), 1, 30, 2);
  const auto xs = whole_numbers(columns, 1, 30, 3);

  const Watch row_start = rig.array("row_start", starts);
  const Watch column = rig.array("column", indices);
  Watch value = rig.array("value", values);
  value.slow = true;
  const Watch x = rig.array("x", xs);
  const Watch y = rig.array("y", poison(std::ssize(lengths)));
  rig.run([&] { answer(row_start, column, value, x, y, rig.team_size()); });

  std::vector<float> expected(lengths.size());
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    for (int j = starts[row]; j < starts[row + 1]; ++j) expected[row] += values[j] * xs[indices[j]];
  }
  const Record read(rig, value);
  const Record written(rig, y);
  read.expect_all("read");
  written.expect_all("written");
  written.expect_one_thread_each("written");
  for (int j = 0; j < starts.back(); ++j) {
    if (read[j].rival < 0) continue;
    fail("{} was read by several threads. They should share a row, not each repeat it.",
         read.name_of(j));
  }
  written.expect_values(expected);
  if (starts.back() < 4096) return;
  const auto longest = std::ranges::max_element(lengths) - lengths.begin();
  read.expect_shared(starts[longest], lengths[longest], fmt::format("row {}", longest));
  read.expect_spread(rig.team_size());
}

std::vector<int> lengths_from(int rows, int shortest, int longest) {
  const auto lengths = whole_numbers(rows, shortest, longest, 4);
  return {lengths.begin(), lengths.end()};
}

}  // namespace

Cases uneven_work_cases(const SpmvAnswer& answer) {
  auto skewed = lengths_from(61, 1, 200);
  skewed[17] = 5003;
  Cases cases;
  const auto add = [&](const char* name, const std::vector<int>& lengths) {
    cases.push_back({name, [=](Rig& rig) { check(rig, lengths, answer); }});
  };
  add("13 rows of 5 to 40 non-zeros", lengths_from(13, 5, 40));
  add("31 rows, some of them empty", lengths_from(31, 0, 2));
  add("no rows", {});
  add("61 rows, one of them 5,003 long", skewed);
  return cases;
}

}  // namespace course
