// How often lattices hit each task: never, once or more. All axes but one are spelled out as
// stretches of tasks. The last, which would make too many, becomes the length of a row, so that
// its copies of a stretch stack into one rectangle.
#include <algorithm>
#include <map>
#include <utility>

#include "lattice.hpp"
#include "sweep.hpp"

namespace launchlab::model::check {
namespace {

constexpr std::uint64_t rectangle_cost = 32;
constexpr std::size_t most_row_lengths = 6;

// From here to the next change, each value is hit `times` times; 2 stands for any more too.
struct Change {
  Signed at;
  int times;
};
using Profile = std::vector<Change>;

Profile overlay(const Profile& a, const Profile& b, Signed shift, Signed end, Budget& budget) {
  budget.spend(a.size() + b.size());
  Profile sum;
  sum.reserve(a.size() + b.size());
  int in_a = 0;
  int in_b = 0;
  int times = 0;
  for (std::size_t i = 0, j = 0;;) {
    const Signed next_a = i < a.size() ? a[i].at : end;
    const Signed next_b = j < b.size() ? b[j].at + shift : end;
    const Signed at = std::min(next_a, next_b);
    if (at >= end) break;
    if (next_a == at) in_a = a[i++].times;
    if (next_b == at) in_b = b[j++].times;
    if (const int now = std::min(2, in_a + in_b); now != times) sum.push_back({at, times = now});
  }
  if (times != 0) sum.push_back({end, 0});
  return sum;
}

// By doubling, so that copies which run together cost next to nothing.
Profile repeated(Profile profile, const Axis& axis, Signed end, Budget& budget) {
  if (profile.size() == 2 && profile[1].at - profile[0].at == axis.stride) {
    profile[1].at = std::min(end, profile[0].at + axis.stride * axis.count);
    return profile;
  }
  Profile sum;
  Signed placed = 0;
  for (Signed copies = 1;; copies *= 2) {
    if ((axis.count & copies) != 0) {
      sum = overlay(sum, profile, placed * axis.stride, end, budget);
      placed += copies;
    }
    if (placed == axis.count) return sum;
    profile = overlay(profile, profile, copies * axis.stride, end, budget);
  }
}

class Layout {
 public:
  Layout(Signed row_length, Signed end, std::uint64_t work)
      : length_(row_length), end_(end), budget_(work) {}

  const std::vector<Rectangle>& rectangles() const { return rectangles_; }

  void add(const Lattice& lattice) {
    Profile profile{{lattice.base, lattice.copies > 1 ? 2 : 1}, {lattice.base + 1, 0}};
    Signed height = 1;
    for (const Axis& axis : lattice.axes) {
      if (axis.stride == length_ && height == 1) {
        height = axis.count;
      } else {
        profile = repeated(std::move(profile), axis, end_, budget_);
      }
    }
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
      if (profile[i].times > 0) {
        add_stretch(profile[i].at, profile[i + 1].at, height, profile[i].times);
      }
    }
  }

 private:
  void add_stretch(Signed begin, Signed end, Signed height, int times) {
    const Signed first = floor_divide(begin, length_);
    const Signed last = floor_divide(end - 1, length_);
    const Signed right = end - last * length_;
    add_rectangle(first, first + height, begin - first * length_, first == last ? right : length_,
                  times);
    if (first == last) return;
    add_rectangle(last, last + height, 0, right, times);
    // The whole rows between, whose copies overlap everywhere but at the top and the bottom.
    const Signed rows = last - first - 1;
    if (rows > 0) add_rectangle(first + 1, last + height - 1, 0, length_, times);
    if (rows > 1 && height > 1) add_rectangle(first + 2, last + height - 2, 0, length_, times);
  }

  void add_rectangle(Signed top, Signed bottom, Signed left, Signed right, int times) {
    const Signed short_row = end_ / length_;
    keep(std::max<Signed>(top, 0), std::min(bottom, short_row), left, right, times);
    keep(std::max(top, short_row), std::min(bottom, short_row + 1), left,
         std::min(right, end_ % length_), times);
  }

  void keep(Signed top, Signed bottom, Signed left, Signed right, int times) {
    if (top >= bottom || left >= right) return;
    budget_.spend(rectangle_cost);
    const auto narrow = [](Signed value) { return static_cast<std::uint64_t>(value); };
    rectangles_.push_back({narrow(top), narrow(bottom), narrow(left), narrow(right), times});
  }

  Signed length_;
  Signed end_;
  Budget budget_;
  std::vector<Rectangle> rectangles_;
};

// The strides of the longest axes come first.
std::vector<Signed> row_lengths(const std::vector<Lattice>& lattices) {
  std::map<Signed, Signed> copies;
  for (const Lattice& lattice : lattices) {
    for (const auto& [stride, count] : lattice.axes) {
      if (stride > 1) copies[stride] += count;
    }
  }
  std::vector<Signed> lengths;
  lengths.reserve(copies.size());
  for (const auto& entry : copies) lengths.push_back(entry.first);
  std::ranges::sort(lengths, {},
                    [&copies](Signed stride) { return std::pair(-copies[stride], stride); });
  lengths.resize(std::clamp<std::size_t>(lengths.size(), 1, most_row_lengths), 1);
  return lengths;
}

}  // namespace

Coverage coverage_of(const std::vector<Lattice>& lattices, Signed end, std::uint64_t tasks,
                     std::uint64_t most_work) {
  const auto lengths = row_lengths(lattices);
  // Which length is best is hard to foresee, so each is tried with more and more patience.
  for (std::uint64_t work = 4 * rectangle_cost * (lattices.size() + 8);; work *= 8) {
    for (const Signed length : lengths) {
      try {
        Layout layout(length, end, std::min(work, most_work));
        for (const Lattice& lattice : lattices) layout.add(lattice);
        return sweep(layout.rectangles(), static_cast<std::uint64_t>(length), tasks);
      } catch (const TooMuchWork&) {
        if (work >= most_work && length == lengths.back()) throw;
      }
    }
  }
}

}  // namespace launchlab::model::check
