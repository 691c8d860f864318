#pragma once

#include <numeric>
#include <type_traits>

#include "kokkos/policies.hpp"

// A GPU's compiler gives up on unrolling a long body by itself.
#ifdef KOKKOS_ENABLE_PRAGMA_UNROLL
#define LAUNCHLAB_UNROLL_8 _Pragma("unroll 8")
#else
#define LAUNCHLAB_UNROLL_8
#endif

// The `one-source` variants run one algorithm on every device. Only their sizes differ, and those
// stand at the top of each file as per_space(on a GPU, on a CPU).
namespace launchlab::kokkos {
namespace {

// Neighbouring elements that move together: a GPU loads 16 aligned bytes in one instruction, if the
// whole Wide is copied. Copy it to a variable that is not const, or g++ will not vectorise the
// loop. The harness's arrays start on multiples of 256 bytes, so a View can see one as Wide
// elements.
template <class T, int width>
struct alignas(std::gcd(width * sizeof(T), 64)) Wide {
  T at[width];

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) { return at[i]; }
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](Index i) const { return at[i]; }
};

// The whole Wides of an array of n elements. Up to width - 1 elements are left over.
template <int width, class T>
auto wide_view(T* array, Index n) {
  using Bare = Wide<std::remove_const_t<T>, width>;
  using Element = std::conditional_t<std::is_const_v<T>, const Bare, Bare>;
  return View<Element*>(reinterpret_cast<Element*>(array), n / width);
}

// A View of memory that a team has to itself: shared memory on a GPU, and cache on a CPU.
template <class Data, unsigned traits = 0>
using Scratch = Kokkos::View<Data, Kokkos::LayoutRight, Space::scratch_memory_space,
                             Kokkos::MemoryTraits<Kokkos::Unmanaged | traits>>;

}  // namespace
}  // namespace launchlab::kokkos
