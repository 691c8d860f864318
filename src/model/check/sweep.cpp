// The area of a union of rectangles, by Bentley's sweep over a segment tree, and with it the area
// that is covered twice.
#include "sweep.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace launchlab::model::check {
namespace {

// How often each column of one row is covered.
class Row {
 public:
  // Every span given to add() begins and ends at one of these.
  explicit Row(std::vector<std::uint64_t> edges) : edges_(std::move(edges)) {
    std::ranges::sort(edges_);
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    spans_.resize(2 * std::bit_ceil(edges_.size()));
  }

  void add(std::uint64_t left, std::uint64_t right, int times) { add(root(), left, right, times); }

  std::uint64_t covered(int times) const { return covered(root(), times); }

  // The first column that is covered `times` times or more, or if not `wanted`, that is not.
  std::uint64_t first(int times, bool wanted) const {
    Place place = root();
    while (place.end - place.begin > 1) {
      times -= spans_[place.node].times;
      const Place left = place.left();
      const bool there = covered(left, times) != (wanted ? 0 : width(left));
      place = there ? left : place.right();
    }
    return edges_[place.begin];
  }

 private:
  struct Span {
    int times = 0;                           // by rectangles that cover all of it
    std::array<std::uint64_t, 2> columns{};  // covered at least once, and at least twice
  };

  struct Place {
    std::size_t node;
    std::size_t begin;
    std::size_t end;

    Place left() const { return {2 * node, begin, (begin + end) / 2}; }
    Place right() const { return {2 * node + 1, (begin + end) / 2, end}; }
  };

  Place root() const { return {1, 0, edges_.size() - 1}; }
  std::uint64_t width(const Place& place) const { return edges_[place.end] - edges_[place.begin]; }

  std::uint64_t covered(const Place& place, int times) const {
    return times <= 0 ? width(place) : spans_[place.node].columns[times - 1];
  }

  void add(const Place& place, std::uint64_t left, std::uint64_t right, int times) {
    Span& span = spans_[place.node];
    if (left <= edges_[place.begin] && edges_[place.end] <= right) {
      span.times += times;
    } else {
      const std::uint64_t middle = edges_[place.left().end];
      if (left < middle) add(place.left(), left, right, times);
      if (right > middle) add(place.right(), left, right, times);
    }
    for (const int wanted : {1, 2}) {
      const int lacking = wanted - span.times;
      std::uint64_t& columns = span.columns[wanted - 1] = lacking <= 0 ? width(place) : 0;
      if (lacking > 0 && place.end - place.begin > 1) {
        columns = covered(place.left(), lacking) + covered(place.right(), lacking);
      }
    }
  }

  std::vector<std::uint64_t> edges_;
  std::vector<Span> spans_;
};

struct Event {
  std::uint64_t row;
  std::uint64_t left;
  std::uint64_t right;
  int times;
};

}  // namespace

Coverage sweep(const std::vector<Rectangle>& rectangles, std::uint64_t row_length,
               std::uint64_t tasks) {
  std::vector<std::uint64_t> edges{0, row_length};
  std::vector<Event> events{{divide_up(tasks, row_length), 0, row_length, 0}};
  for (const auto& [top, bottom, left, right, times] : rectangles) {
    edges.insert(edges.end(), {left, right});
    events.insert(events.end(), {{top, left, right, times}, {bottom, left, right, -times}});
  }
  std::ranges::sort(events, {},
                    [](const Event& event) { return std::pair(event.row, event.left); });

  Row row(std::move(edges));
  Coverage found{tasks, 0, {}, {}};
  std::uint64_t top = 0;
  for (const Event& event : events) {
    if (event.row > top) {
      found.missed -= (event.row - top) * row.covered(1);
      found.repeated += (event.row - top) * row.covered(2);
      if (!found.first_missed && row.covered(1) < row_length) {
        found.first_missed = top * row_length + row.first(1, false);
      }
      if (!found.first_repeated && row.covered(2) > 0) {
        found.first_repeated = top * row_length + row.first(2, true);
      }
      top = event.row;
    }
    row.add(event.left, event.right, event.times);
  }
  if (found.missed == 0) found.first_missed.reset();  // it was the end of a short last row
  return found;
}

}  // namespace launchlab::model::check
