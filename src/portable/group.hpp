#pragma once

#include <cstddef>

#include <Kokkos_Core.hpp>

#include "nd_item.hpp"
#include "range.hpp"

namespace launchlab::portable {

// One work-group, run by one Kokkos team, as in SYCL's hierarchical form. Its work-items are
// logical: the team's threads, however few, walk them. So an item cannot wait at a barrier; the
// barriers stand between the walks.
//
// Every thread of the team runs the code between the walks. Keep it free of side effects.
template <int Dimensions = 1, class Space = Kokkos::DefaultExecutionSpace>
class group {
 public:
  using team_type = typename Kokkos::TeamPolicy<Space>::member_type;

  KOKKOS_FUNCTION group(const team_type& team, const nd_range<Dimensions>& shape, std::size_t index)
      : team_(team), shape_(shape), index_(index) {}

  KOKKOS_FUNCTION id<Dimensions> get_group_id() const {
    return detail::position_of(index_, get_group_range());
  }
  KOKKOS_FUNCTION std::size_t get_group_id(int d) const { return get_group_id()[d]; }
  KOKKOS_FUNCTION std::size_t get_group_linear_id() const { return index_; }
  KOKKOS_FUNCTION range<Dimensions> get_group_range() const { return shape_.get_group_range(); }
  KOKKOS_FUNCTION range<Dimensions> get_local_range() const { return shape_.get_local_range(); }

  // Calls body(nd_item) once for each work-item, then waits for them all.
  template <class Body>
  KOKKOS_FUNCTION void parallel_for_work_item(const Body& body) const {
    walk(body);
    team_.team_barrier();
  }

  // The same without the barrier.
  template <class Body>
  KOKKOS_FUNCTION void walk(const Body& body) const {
    const auto items = static_cast<int>(get_local_range().size());
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team_, items), [&](int local) {
      body(nd_item<Dimensions>(shape_, index_, static_cast<std::size_t>(local)));
    });
  }

  // `count` values that the group's items share: CUDA's __shared__. Each call takes a fresh piece
  // of the bytes given to parallel_for_work_group.
  template <class T>
  KOKKOS_FUNCTION T* local_memory(std::size_t count) const {
    void* memory = team_.team_scratch(0).get_shmem_aligned(count * sizeof(T), alignof(T));
    if (memory == nullptr)
      Kokkos::abort("local_memory: ask parallel_for_work_group for more bytes");
    return static_cast<T*>(memory);
  }

  // For Kokkos's own nested reductions and scans.
  KOKKOS_FUNCTION const team_type& team() const { return team_; }

 private:
  const team_type& team_;
  nd_range<Dimensions> shape_;
  std::size_t index_;
};

// The bytes that local_memory<T>(count) takes, padding included.
template <class T>
constexpr std::size_t local_bytes(std::size_t count) {
  return count * sizeof(T) + alignof(T);
}

}  // namespace launchlab::portable
