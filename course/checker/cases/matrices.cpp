// Exercises 3, 5 and 7, which work on dense matrices.
#include <algorithm>
#include <numeric>
#include <span>

#include "checker/cases.hpp"
#include "checker/record.hpp"

namespace course {
namespace {

struct Shape {
  std::int64_t rows;
  std::int64_t columns;

  std::int64_t size() const { return rows * columns; }

  // Enough work that every team should get some.
  bool large() const { return size() > 4096; }
};

template <class Answer>
Cases for_shapes(const std::vector<Shape>& shapes, void (*check)(Rig&, Shape, const Answer&),
                 const Answer& answer) {
  Cases cases;
  for (const Shape& shape : shapes) {
    cases.push_back({fmt::format("a matrix of {} x {}", shape.rows, shape.columns),
                     [=](Rig& rig) { check(rig, shape, answer); }});
  }
  return cases;
}

// Each whole tile of 8 x 32 must be one work-group, with its items in row order.
void expect_blocks(const Record& written, Shape shape) {
  for (std::int64_t r = 0; r < shape.rows / 8 * 8; ++r) {
    for (std::int64_t c = 0; c < shape.columns / 32 * 32; ++c) {
      const std::int64_t corner = (r - r % 8) * shape.columns + c - c % 32;
      const std::int64_t element = r * shape.columns + c;
      const std::int64_t item = r % 8 * 32 + c % 32;
      if (written[element].turn == written[corner].turn + item) continue;
      fail(
          "{} should go to item {} of the work-group that starts at {}. CUDA's block of (32, 8) is "
          "a local range of (8, 32), with the column last.",
          written.name_of(element), item, written.name_of(corner));
    }
  }
}

void check_table(Rig& rig, Shape shape, const TableAnswer& answer) {
  const auto us = whole_numbers(shape.rows, 1, 999, 1);
  const auto vs = whole_numbers(shape.columns, 1, 999, 2);
  auto cells = whole_numbers(shape.size(), 1, 999, 3);
  const Watch u = rig.array("u", us);
  const Watch v = rig.array("v", vs);
  const Watch table = rig.matrix("table", shape.rows, shape.columns, cells);
  rig.run([&] { answer(u, v, table); });
  for (std::int64_t i = 0; i < shape.size(); ++i) {
    cells[i] += us[i / shape.columns] * vs[i % shape.columns];
  }
  const Record written(rig, table);
  written.expect_all("written");
  written.expect_one_thread_each("written");
  written.expect_values(cells);
  if (shape.large()) written.expect_spread(1);
  expect_blocks(written, shape);
}

struct Records {
  Record read;
  Record written;
};

// Runs an answer that must read all of one matrix, and write each element of another once.
Records run_on(Rig& rig, const MatrixAnswer& answer, const std::vector<float>& values, Shape from,
               Shape to) {
  Watch in = rig.matrix("in", from.rows, from.columns, values);
  in.slow = true;
  const Watch out = rig.matrix("out", to.rows, to.columns, poison(to.size()));
  rig.run([&] { answer(in, out, rig.team_size()); });
  Records records{{rig, in}, {rig, out}};
  records.written.expect_all("written");
  records.read.expect_all("read");
  records.written.expect_one_thread_each("written");
  return records;
}

void expect_read_first(const Record& read, std::int64_t source, const Record& written,
                       std::int64_t target) {
  if (read[source].thread == written[target].thread) return;
  if (read[source].time < written[target].time) return;
  fail("{} was written before another thread had read {}, which it needs. Is a barrier missing?",
       written.name_of(target), read.name_of(source));
}

void check_transpose(Rig& rig, Shape shape, const MatrixAnswer& answer) {
  const auto values = whole_numbers(shape.size(), 1, 999'999, 1);
  const auto [read, written] = run_on(rig, answer, values, shape, {shape.columns, shape.rows});
  std::vector<float> expected(shape.size());
  for (std::int64_t i = 0; i < shape.size(); ++i) {
    const std::int64_t mirror = i % shape.columns * shape.rows + i / shape.columns;
    expect_read_first(read, i, written, mirror);
    expected[mirror] = values[i];
  }
  written.expect_values(expected);
  if (!shape.large()) return;
  read.expect_along_rows("read");
  written.expect_along_rows("written");
  // A team of one thread needs no barrier, so it would hide a missing one.
  for (std::int64_t i = 0; i < 32 * shape.columns; ++i) {
    if (i % shape.columns < 32 && read[i].thread != read[0].thread) {
      return read.expect_spread(rig.team_size());
    }
  }
  fail("one thread read the whole first tile. Launch teams of team_size threads, and share it.");
}

void check_centred(Rig& rig, Shape shape, const MatrixAnswer& answer) {
  auto values = whole_numbers(shape.size(), 1, 999, 1);
  const auto [read, written] = run_on(rig, answer, values, shape, shape);
  for (std::int64_t first = 0; first < shape.size(); first += shape.columns) {
    std::int64_t last_read = first;
    std::int64_t first_written = first;
    for (std::int64_t i = first; i < first + shape.columns; ++i) {
      if (read[i].time > read[last_read].time) last_read = i;
      if (written[i].time < written[first_written].time) first_written = i;
    }
    expect_read_first(read, last_read, written, first_written);
    const std::span row(values.begin() + first, shape.columns);
    const float mean = std::reduce(row.begin(), row.end()) / static_cast<float>(shape.columns);
    for (float& value : row) value -= mean;
  }
  // The sums are exact. The mean and the difference round, each by at most 2^-14 below 1024.
  written.expect_values(values, 0x1p-12F);
  if (!shape.large()) return;
  read.expect_shared(0, shape.columns, "row 0");
  read.expect_spread(rig.team_size());
}

}  // namespace

Cases policies_cases(const TableAnswer& answer) {
  return for_shapes({{32, 32}, {19, 100}, {1, 1}, {0, 5}, {131, 67}}, check_table, answer);
}

// Tiles of 64 x 64 outgrow the scratch memory that a CPU team gets without asking.
Cases tiles_cases(const MatrixAnswer& answer) {
  return for_shapes({{128, 128}, {64, 192}, {131, 67}, {1, 45}, {0, 5}}, check_transpose, answer);
}

Cases portability_cases(const MatrixAnswer& answer) {
  return for_shapes({{16, 1024}, {37, 1001}, {101, 3}, {1, 1}, {0, 5}}, check_centred, answer);
}

}  // namespace course
