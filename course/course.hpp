#pragma once

// All that an exercise needs: Kokkos, the SYCL-style layer, and the arrays that it is handed.

#include <cstddef>
#include <cstdint>

#include <Kokkos_Core.hpp>
#include <launchlab/portable/portable.hpp>

#include "checker/watched.hpp"

namespace portable = launchlab::portable;

using course::Tasks;
using course::Thread;
using std::int64_t;

using Team = Kokkos::TeamPolicy<>::member_type;

template <class T>
using Scratch = Kokkos::View<T, Kokkos::LayoutRight, Team::scratch_memory_space,
                             Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

// While an answer is checked, these index like Views and also record each access. While it is
// timed, they are Views.
#ifdef COURSE_TIMED
template <class T>
using Array = Kokkos::View<T*, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
template <class T>
using Matrix = Kokkos::View<T**, Kokkos::LayoutRight, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
#else
template <class T>
using Array = course::Watched<T, 1>;
template <class T>
using Matrix = course::Watched<T, 2>;
#endif
