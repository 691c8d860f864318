#pragma once

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include <Kokkos_Core.hpp>

#include "../launch/pieces.hpp"
#include "../mapping/box.hpp"
#include "../mapping/stopwatch.hpp"

namespace launchlab::portable {

enum class memory_scope { work_item, sub_group, work_group, device, system };

namespace usm {
enum class alloc { host, device, shared, unknown };
}  // namespace usm

namespace detail {

template <class Space>
inline constexpr bool is_gpu = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

struct device_facts {
  std::string space;
  bool is_gpu;
  std::string name;
  std::string vendor;
  std::string driver;
  std::uint32_t compute_units;
  std::uint32_t resident_threads;  // in one of those
  std::uint32_t sub_group_size;
  std::uint64_t local_bytes;
  std::uint64_t global_bytes;
  std::uint32_t cache_line_bytes;
};

// What the layer needs of a device beyond Kokkos's interface, as a CPU does it.
template <class Space>
struct host_native {
  using execution_space = Space;
  template <usm::alloc Kind>
  using memory_space = typename Space::memory_space;

  static bool is_present() { return true; }

  static device_facts read_facts() {
    const auto pages = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES));
    return {.space = Space::name(),
            .is_gpu = is_gpu<Space>,
            .name = std::string("CPU (Kokkos ") + Space::name() + ")",
            .vendor = "launchlab",
            .driver = std::to_string(KOKKOS_VERSION),
            .compute_units = static_cast<std::uint32_t>(Space().concurrency()),
            .resident_threads = 1024,
            .sub_group_size = 1,
            .local_bytes = std::uint64_t{256} << 10,
            .global_bytes = pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)),
            .cache_line_bytes = 64};
  }

  // These two throw if a kernel has failed.
  static void wait(const Space& space) { space.fence("launchlab::queue::wait"); }
  static void check_launch() {}

  // For pointers into any kind of memory.
  static void copy(const launch_site<Space>& site, void* to, const void* from, std::size_t bytes) {
    share(site, bytes, [=](std::size_t /*piece*/, std::size_t first, std::size_t last) {
      std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                  last - first);
    });
  }

  static void set(const launch_site<Space>& site, void* to, int value, std::size_t bytes) {
    share(site, bytes, [=](std::size_t /*piece*/, std::size_t first, std::size_t last) {
      std::memset(static_cast<char*>(to) + first, value, last - first);
    });
  }

  // For choosing a launch. Times are comparable on devices of the same name.
  static std::string name_of(const Space& space) {
    std::string name;
    mapping::append(name, "%s x%d", Space::name(), space.concurrency());
    return name;
  }
  static bool can_time(const Space& /*space*/) { return !is_gpu<Space>; }
  static std::unique_ptr<mapping::stopwatch> start_stopwatch(const Space& /*space*/) {
    return std::unique_ptr<mapping::stopwatch>(new mapping::host_stopwatch);
  }

  static void prepare_teams(const Space& /*space*/) {}

  // The scratch memory that gives a team this much local memory.
  static std::size_t scratch_for(std::size_t local_bytes, int /*threads*/) { return local_bytes; }

  // The rest are called in kernels. Each thread of a team starts and ends with these two.
  template <class Member>
  KOKKOS_FUNCTION static void enter(const Member& /*team*/) {}

  template <class Member>
  KOKKOS_FUNCTION static void leave(const Member& /*team*/) {}
  KOKKOS_FUNCTION static void leave_early() {}

  static std::byte* local_memory() { return thread_local_memory; }

  KOKKOS_FUNCTION static void fence(memory_scope /*scope*/) { Kokkos::memory_fence(); }

  template <class T>
  KOKKOS_FUNCTION static T fetch_add(T* at, T value) {
    return Kokkos::atomic_fetch_add(at, value);
  }

 private:
  template <class Body>
  static void share(const launch_site<Space>& site, std::size_t bytes, const Body& body) {
    // Below this, waking the other threads takes longer than the work.
    constexpr std::size_t worth_sharing = std::size_t{256} << 10;
    bytes < worth_sharing ? body(0, 0, bytes) : pieces<Space>(site, bytes, bytes).run(body);
  }
};

// cuda.hpp specialises it, and so does the course's model of a GPU.
template <class Space>
struct native : host_native<Space> {};

using default_device = native<Kokkos::DefaultExecutionSpace>;

}  // namespace detail
}  // namespace launchlab::portable

#include "../cuda.hpp"
