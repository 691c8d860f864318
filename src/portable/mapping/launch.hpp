#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <typeinfo>

#include <Kokkos_Core.hpp>

#include "../runtime/native.hpp"
#include "grid.hpp"
#include "nest.hpp"
#include "steps.hpp"
#include "tiles.hpp"
#include "tuner.hpp"

// A choice as a Kokkos policy: a TeamPolicy on a GPU, and on a CPU a RangePolicy over its threads.
namespace launchlab::portable::mapping {

// What the user's policy says of the body. `Tag` is Kokkos's work tag, or void.
template <class Space, int Rank, class Index, class Tag = void,
          class Bounds = Kokkos::LaunchBounds<>>
struct traits {
  using execution_space = Space;
  static constexpr int rank = Rank;
  using index_type = Index;
  using work_tag = Tag;
  using launch_bounds = Bounds;
};

// A call as the user wrote it.
struct request {
  const std::string& label;
  box tasks;
  preference wish;
  const char* model;
  std::string (*policy_text)(const box&);
};

// The hint keeps a large body out of constant memory, which takes a copy and a wait.
template <class Space, class Bounds>
using team_policy =
    Kokkos::TeamPolicy<Space, Bounds, Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;

// A thread's tasks.
template <class Traits, class Body>
struct block_job {
  using Space = typename Traits::execution_space;
  using Tag = typename Traits::work_tag;
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;

  Body body;
  grid<Traits::rank, typename Traits::index_type> layout;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    layout.walk(team.league_rank(), team.team_rank(), *this);
    detail::native<Space>::leave(team);
  }

  KOKKOS_FORCEINLINE_FUNCTION static void idle() { detail::native<Space>::leave_early(); }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION void visit(Indices... at) const {
    if constexpr (std::is_void_v<Tag>) {
      body(at...);
    } else {
      body(Tag(), at...);
    }
  }
};

// It holds a copy of the body, because Kokkos stops counting references to that copy's Views.
template <class Traits, class Body>
struct worker_job {
  Body body;
  tiling* tiles;

  void operator()(int worker) const {
    using loops = nest<Traits::rank, typename Traits::index_type, typename Traits::work_tag, Body>;
    tiles->walk(worker, loops::visit, &body);
  }
};

template <class Space>
class call_on : public call {
 protected:
  call_on(const Space& space, const request& asked, loop*& loops)
      : call(asked.label, asked.tasks, asked.wish, {detail::is_gpu<Space>, space.concurrency()},
             loops),
        space_(space),
        asked_(asked) {}
  ~call_on() = default;

  bool can_time() const final { return detail::native<Space>::can_time(space_); }
  std::unique_ptr<stopwatch> start_stopwatch() const final {
    return detail::native<Space>::start_stopwatch(space_);
  }
  std::string device_name() const final { return detail::native<Space>::name_of(space_); }

  LAUNCHLAB_RARE void launch(const choice& chosen) const final {
    if constexpr (detail::is_gpu<Space>) {
      for_each_part(tasks, chosen, [&](const box& part) {
        if (Kokkos::Tools::profileLibraryLoaded()) {
          announce(asked_.model, asked_.policy_text(tasks), "launchlab chose " + in_words(chosen),
                   index_steps(part, chosen));
        }
        launch_part(part, chosen);
      });
    } else {
      launch_part(tasks, fill_tile(chosen, tasks, device.workers));
    }
  }

  virtual void launch_part(const box& part, const choice& chosen) const = 0;

  const Space& space_;
  const request& asked_;
};

template <class Traits, class Body, class Space = typename Traits::execution_space>
class call_of final : public call_on<Space> {
 public:
  call_of(const Space& space, const request& asked, const Body& body)
      : call_on<Space>(space, asked, loops_), body_(body) {}

 private:
  using job = block_job<Traits, Body>;
  using teams = team_policy<Space, typename Traits::launch_bounds>;

  LAUNCHLAB_RARE void launch_part(const box& part, const choice& chosen) const override {
    if constexpr (detail::is_gpu<Space>) {
      const teams policy(this->space_, static_cast<int>(block_count(part, chosen)),
                         static_cast<int>(chosen.threads()));
      Kokkos::parallel_for(this->label, policy, job{body_, {part, chosen}});
    } else {
      const int workers = this->device.workers;
      tiling tiles(part, chosen, workers);
      using Policy = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>;
      Kokkos::parallel_for(this->label, Policy(this->space_, 0, workers, Kokkos::ChunkSize(1)),
                           worker_job<Traits, Body>{body_, &tiles});
    }
  }

  LAUNCHLAB_RARE int prepare() const override {
    if constexpr (detail::is_gpu<Space>) {
      detail::native<Space>::prepare_teams(this->space_);
      return teams(this->space_, 1, 1).team_size_max(job{body_, {}}, Kokkos::ParallelForTag());
    } else {
      return 1;
    }
  }

  const char* body_type() const override { return typeid(call_of).name(); }

  static inline loop* loops_ = nullptr;
  const Body& body_;
};

// Calls body(i0, i1, …) once for each task. Returns the choice that it had, or if there are no
// tasks, any.
template <class Traits, class Body>
choice run(const typename Traits::execution_space& space, const request& asked, const Body& body) {
  if (asked.tasks.is_empty()) return {};
  return tuner::one().run(call_of<Traits, Body>(space, asked, body));
}

}  // namespace launchlab::portable::mapping
