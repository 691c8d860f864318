#pragma once

#include <cstddef>

#include <Kokkos_Core.hpp>

#include "range.hpp"

namespace launchlab::portable {

// One work-item of an nd_range. It holds two linear ids and works out the rest on demand, so a
// kernel pays only for the divisions that it asks for.
template <int Dimensions = 1>
class nd_item {
 public:
  KOKKOS_FUNCTION nd_item(const nd_range<Dimensions>& shape, std::size_t group, std::size_t local)
      : shape_(shape), group_(group), local_(local) {}

  // threadIdx
  KOKKOS_FUNCTION id<Dimensions> get_local_id() const {
    return detail::position_of(local_, get_local_range());
  }
  KOKKOS_FUNCTION std::size_t get_local_id(int d) const { return get_local_id()[d]; }
  KOKKOS_FUNCTION std::size_t get_local_linear_id() const { return local_; }

  // blockIdx
  KOKKOS_FUNCTION std::size_t get_group(int d) const {
    return detail::position_of(group_, get_group_range())[d];
  }
  KOKKOS_FUNCTION std::size_t get_group_linear_id() const { return group_; }

  // blockIdx * blockDim + threadIdx, in each dimension
  KOKKOS_FUNCTION std::size_t get_global_id(int d) const {
    return get_group(d) * get_local_range(d) + get_local_id(d);
  }
  KOKKOS_FUNCTION id<Dimensions> get_global_id() const {
    id<Dimensions> position;
    for (int d = 0; d < Dimensions; ++d) position[d] = get_global_id(d);
    return position;
  }

  // SYCL's numbering: row by row across the whole global range.
  KOKKOS_FUNCTION std::size_t get_global_linear_id() const {
    std::size_t linear = 0;
    for (int d = 0; d < Dimensions; ++d) linear = linear * get_global_range(d) + get_global_id(d);
    return linear;
  }

  // CUDA_LOOP's numbering, K: group by group. In one dimension the two agree. Not in SYCL.
  KOKKOS_FUNCTION std::size_t get_launch_linear_id() const {
    return group_ * get_local_range().size() + local_;
  }

  // blockDim, gridDim, and their product
  KOKKOS_FUNCTION range<Dimensions> get_local_range() const { return shape_.get_local_range(); }
  KOKKOS_FUNCTION range<Dimensions> get_group_range() const { return shape_.get_group_range(); }
  KOKKOS_FUNCTION range<Dimensions> get_global_range() const { return shape_.get_global_range(); }
  KOKKOS_FUNCTION std::size_t get_local_range(int d) const { return get_local_range()[d]; }
  KOKKOS_FUNCTION std::size_t get_group_range(int d) const { return get_group_range()[d]; }
  KOKKOS_FUNCTION std::size_t get_global_range(int d) const { return get_global_range()[d]; }
  KOKKOS_FUNCTION nd_range<Dimensions> get_nd_range() const { return shape_; }

 private:
  nd_range<Dimensions> shape_;
  std::size_t group_;
  std::size_t local_;
};

}  // namespace launchlab::portable
