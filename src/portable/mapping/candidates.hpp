#pragma once

#include <cstdint>
#include <span>

#include "choice.hpp"
#include "recipes.hpp"

// The choices that are worth timing for a launch. The first is its default.
namespace launchlab::portable::mapping {

// What the user's policy suggests.
struct preference {
  bool first_is_fastest = false;
  bool dynamic = false;
  std::int64_t tile[max_rank] = {};  // all 0 for none
};

struct target {
  bool gpu;
  int workers;  // the threads that it runs at once
};

// Halves a block, slowest axis first, until it has at most that many threads.
LAUNCHLAB_RARE choice shrunk(choice chosen, std::int64_t most_threads) {
  for (int place = chosen.rank - 1; chosen.gpu && place >= 0; --place) {
    std::int64_t& size = chosen.size[chosen.order[place]];
    while (size > 1 && chosen.threads() > most_threads) size = divide_up(size, 2);
  }
  return chosen;
}

class candidates {
 public:
  static constexpr int most = 24;
  static constexpr int root = recipe::root;

  struct candidate {
    choice mapping;
    int parent = root;
    int flags = 0;  // its recipe's
  };

  LAUNCHLAB_RARE candidates(const box& tasks, const preference& wish, const target& device,
                            int most_threads) {
    const int rank = tasks.rank;
    const std::span<const recipe> table = recipes_for(device.gpu, rank);
    if (wish.tile[0] > 0) {
      choice own = follow({recipe::root, {}}, rank, wish, device.gpu);
      for (int d = 0; d < rank; ++d) own.size[d] = wish.tile[d];
      add({shrunk(own, most_threads)});
    }
    int place_of[most] = {};
    int row = 0;
    for (const recipe& each : table) {
      choice made = follow(each, rank, wish, device.gpu);
      if (device.gpu) made = fitted(made, tasks, device, most_threads);
      place_of[row++] = add({made, each.parent == root ? root : place_of[each.parent], each.flags});
    }
  }

  int size() const { return size_; }
  const candidate& operator[](int index) const { return all_[index]; }

 private:
  // A candidate that is there already is not added twice.
  LAUNCHLAB_RARE int add(const candidate& next) {
    for (int index = 0; index < size_; ++index) {
      if (all_[index].mapping == next.mapping) return index;
    }
    all_[size_] = next;
    return size_++;
  }

  LAUNCHLAB_RARE static choice follow(const recipe& plan, int rank, const preference& wish,
                                      bool gpu) {
    choice made{.gpu = gpu, .rank = rank, .tasks = plan.tasks};
    made.adjacent = (plan.flags & recipe::adjacent) != 0;
    made.dynamic = !gpu && (wish.dynamic || (plan.flags & recipe::dynamic) != 0);
    for (int place = 0; place < rank; ++place) {
      const int d = wish.first_is_fastest ? place : rank - 1 - place;
      const int role = place < 2 ? place : place == rank - 1 ? recipe::slow : -1;
      made.size[d] = role >= 0 ? plan.size[role] : gpu ? 1 : 0;
      if (role == plan.along && plan.tasks > 1) made.axis = d;
      const int turned = plan.lead == recipe::slow                  ? rank - 1 - place
                         : plan.lead == recipe::middle && place < 2 ? 1 - place
                                                                    : place;
      made.order[turned] = d;
    }
    return made;
  }

  // Threads that a short axis cannot use go to the others, and a small launch gets small blocks
  // and few tasks a thread, so that it still fills the GPU.
  LAUNCHLAB_RARE static choice fitted(choice made, const box& tasks, const target& device,
                                      int most_threads) {
    const double waves = tasks.tasks() / device.workers;
    std::int64_t threads = made.threads() < most_threads ? made.threads() : most_threads;
    while (threads > 64 && waves * 2048 < static_cast<double>(threads)) threads /= 2;
    made = shrunk(made, threads);
    const auto resize = [&](int d, std::int64_t size) {
      made.size[d] = size < tasks.extent[d] ? size : tasks.extent[d];
    };
    for (int d = 0; d < made.rank; ++d) resize(d, made.size[d]);
    for (int place = 1; place <= made.rank; ++place) {
      const int d = made.order[place % made.rank];
      resize(d, made.size[d] * (threads / made.threads()));
    }
    const auto room = [&](int d) { return divide_up(tasks.extent[d], made.size[d]); };
    for (int d = 0; d < made.rank; ++d) {
      if (room(made.axis) >= made.tasks || room(d) <= room(made.axis)) continue;
      made.axis = d;
      made.adjacent = false;
    }
    while (made.tasks > 1 && made.tasks > waves) made.tasks /= 2;
    if (made.tasks > room(made.axis)) made.tasks = static_cast<int>(room(made.axis));
    if (made.tasks == 1) made.axis = 0;
    if (made.tasks == 1 || made.size[made.axis] == 1) made.adjacent = false;
    return made;
  }

  candidate all_[most];
  int size_ = 0;
};

}  // namespace launchlab::portable::mapping
