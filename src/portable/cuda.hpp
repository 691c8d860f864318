#pragma once

// All of the layer that names CUDA: what Kokkos has no interface for.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>

#include <Kokkos_Core.hpp>

#include "exception.hpp"
#include "runtime/native.hpp"

#ifdef KOKKOS_ENABLE_CUDA

// Not KOKKOS_LAMBDA, in which nvcc allows no `auto` parameter.
#define LAUNCHLAB_DEVICE_LAMBDA [=] __device__

// A file is compiled once for the device and once for the host, where a sub-group is one item.
#ifdef __CUDA_ARCH__
#define LAUNCHLAB_WARP ::launchlab::portable::detail::cuda::warp
#define LAUNCHLAB_NO_UNROLL _Pragma("unroll 1")
#endif

namespace launchlab::portable::detail {
namespace cuda {

inline void check(cudaError_t status, errc code = errc::runtime) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next call would report it again
  fail(code, std::string("CUDA: ") + cudaGetErrorString(status));
}

// CUDA's current device belongs to the calling thread.
inline cudaStream_t stream_of(const Kokkos::Cuda& space) {
  check(cudaSetDevice(space.cuda_device()));
  return space.cuda_stream();
}

// A pair of events on a stream.
class stopwatch final : public mapping::stopwatch {
 public:
  explicit stopwatch(const Kokkos::Cuda& space) : stream_(stream_of(space)) {
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&stop_));
    check(cudaEventRecord(start_, stream_));
  }
  stopwatch(const stopwatch&) = delete;
  stopwatch& operator=(const stopwatch&) = delete;
  ~stopwatch() override {
    cudaEventDestroy(start_);
    cudaEventDestroy(stop_);
  }

  void stop() override { check(cudaEventRecord(stop_, stream_)); }

  double seconds() const override {
    float milliseconds = 0;
    const bool known = cudaEventQuery(stop_) == cudaSuccess &&
                       cudaEventElapsedTime(&milliseconds, start_, stop_) == cudaSuccess;
    return known ? milliseconds / 1e3 : -1;
  }

 private:
  cudaStream_t stream_;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
};

extern __shared__ __align__(local_alignment) std::byte dynamic_shared_memory[];

// Shared memory for two values a warp, which only the kernels that call this have.
template <class T>
__device__ T* warp_cells() {
  struct alignas(T) cell {
    unsigned char bytes[sizeof(T)];
  };
  __shared__ cell cells[64];
  return reinterpret_cast<T*>(cells);
}

// A warp. A block's last one may have fewer than 32 threads.
class warp {
 public:
  static constexpr unsigned width = 32;

  KOKKOS_FUNCTION warp(unsigned lane, unsigned size) : lane_(lane), size_(size) {}

  __device__ void barrier() const { __syncwarp(mask()); }

  // Each thread may name a different source.
  template <class T>
  __device__ T broadcast(T x, std::size_t from) const {
    barrier();
    return shuffle(x, from);
  }

  // Unlike the others, it does not order the threads' use of memory.
  template <class T>
  __device__ T shuffle(T x, std::size_t from) const {
    constexpr std::size_t count = (sizeof(T) + 3) / 4;
    unsigned words[count] = {};
    memcpy(words, &x, sizeof(T));
    for (unsigned& word : words) word = __shfl_sync(mask(), word, static_cast<int>(from));
    memcpy(static_cast<void*>(&x), words, sizeof(T));
    return x;
  }

  template <class T, class Op>
  __device__ T reduce(T x, const Op& op) const {
    return broadcast(reduce_to_first(x, op, size_), 0);
  }

  // The earlier threads' values, combined. The first thread's result means nothing.
  template <class T, class Op>
  __device__ T before(T x, const Op& op) const {
    barrier();
    return from_below(scan(x, op, size_), 1);
  }

  // The first `count` threads' values, combined in the first thread.
  template <class T, class Op>
  __device__ T reduce_to_first(T x, const Op& op, unsigned count) const {
    for (unsigned step = 16; step > 0; step /= 2) {
      const bool takes = lane_ < step && lane_ + step < count;
      const T other = shuffle(x, takes ? lane_ + step : lane_);
      if (takes) x = static_cast<T>(op(x, other));
    }
    return x;
  }

  // An inclusive scan over the first `count` threads.
  template <class T, class Op>
  __device__ T scan(T x, const Op& op, unsigned count) const {
    for (unsigned step = 1; step < 32; step *= 2) {
      const T other = from_below(x, step);
      if (lane_ >= step && lane_ < count) x = static_cast<T>(op(other, x));
    }
    return x;
  }

  template <class T>
  __device__ T from_below(T x, unsigned step) const {
    return shuffle(x, lane_ >= step ? lane_ - step : lane_);
  }

 private:
  __device__ unsigned mask() const { return ~0U >> (32 - size_); }

  unsigned lane_;
  unsigned size_;
};

// A block. Its warps put their results in the first 32 cells, and the first warp answers in the
// other 32. So one operation's answers are still safe to read while the next one starts.
class block {
 public:
  __device__ explicit block(const Kokkos::TeamPolicy<Kokkos::Cuda>::member_type& team)
      : team_(team), rank_(team.team_rank()), size_(team.team_size()) {}

  template <class T>
  __device__ T broadcast(T x, std::size_t from) const {
    T* const cells = warp_cells<T>();
    if (rank_ == from) cells[0] = x;
    team_.team_barrier();
    x = cells[0];
    team_.team_barrier();
    return x;
  }

  template <class T, class Op>
  __device__ T reduce(T x, const Op& op) const {
    T* const cells = warp_cells<T>();
    x = own_warp().reduce_to_first(x, op, warp_size());
    if (lane() == 0) cells[warp_number()] = x;
    team_.team_barrier();
    if (warp_number() == 0) {
      x = own_warp().reduce_to_first(lane() < warps() ? cells[lane()] : x, op, warps());
      if (lane() == 0) cells[32] = x;
    }
    team_.team_barrier();
    return cells[32];
  }

  // The earlier threads' values, combined. The first thread's result means nothing.
  template <class T, class Op>
  __device__ T before(T x, const Op& op) const {
    T* const cells = warp_cells<T>();
    x = own_warp().scan(x, op, warp_size());
    if (lane() + 1 == warp_size()) cells[warp_number()] = x;
    team_.team_barrier();
    if (warp_number() == 0) {
      const T through = own_warp().scan(lane() < warps() ? cells[lane()] : x, op, warps());
      if (lane() < warps()) cells[32 + lane()] = through;
    }
    team_.team_barrier();
    x = own_warp().from_below(x, 1);
    if (warp_number() == 0) return x;
    const T earlier_warps = cells[32 + warp_number() - 1];
    return lane() == 0 ? earlier_warps : static_cast<T>(op(earlier_warps, x));
  }

 private:
  __device__ unsigned lane() const { return rank_ % 32; }
  __device__ unsigned warp_number() const { return rank_ / 32; }
  __device__ unsigned warps() const { return (size_ + 31) / 32; }
  __device__ unsigned warp_size() const {
    const unsigned rest = size_ - warp_number() * 32;
    return rest < 32 ? rest : 32;
  }
  __device__ warp own_warp() const { return {lane(), warp_size()}; }

  const Kokkos::TeamPolicy<Kokkos::Cuda>::member_type& team_;
  unsigned rank_;
  unsigned size_;
};

}  // namespace cuda

template <>
struct native<Kokkos::Cuda> {
  using execution_space = Kokkos::Cuda;
  template <usm::alloc Kind>
  using memory_space =
      std::conditional_t<Kind == usm::alloc::device, Kokkos::CudaSpace,
                         std::conditional_t<Kind == usm::alloc::shared, Kokkos::SharedSpace,
                                            Kokkos::SharedHostPinnedSpace>>;
  using block = cuda::block;

  static bool is_present() {
    int gpus = 0;
    return cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0;
  }

  static device_facts read_facts() {
    const Kokkos::Cuda space;
    const cudaDeviceProp& gpu = space.cuda_device_prop();
    int driver = 0;
    cuda::check(cudaDriverGetVersion(&driver));
    return {.space = Kokkos::Cuda::name(),
            .is_gpu = true,
            .name = gpu.name,
            .vendor = "NVIDIA",
            .driver = std::to_string(driver / 1000) + "." + std::to_string(driver % 1000 / 10),
            .compute_units = static_cast<std::uint32_t>(gpu.multiProcessorCount),
            .resident_threads = static_cast<std::uint32_t>(gpu.maxThreadsPerMultiProcessor),
            .sub_group_size = cuda::warp::width,
            // Kokkos and the group algorithms need some.
            .local_bytes = gpu.sharedMemPerBlock - 1024,
            .global_bytes = gpu.totalGlobalMem,
            .cache_line_bytes = 128};
  }

  // Not Kokkos's fence, which ends the program if a kernel has failed.
  static void wait(const Kokkos::Cuda& space) {
    cuda::check(cudaStreamSynchronize(cuda::stream_of(space)), errc::kernel);
  }
  static void check_launch() { cuda::check(cudaGetLastError(), errc::kernel); }

  static void copy(const launch_site<Kokkos::Cuda>& site, void* to, const void* from,
                   std::size_t bytes) {
    cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cuda::stream_of(site.space)));
  }

  static void set(const launch_site<Kokkos::Cuda>& site, void* to, int value, std::size_t bytes) {
    cuda::check(cudaMemsetAsync(to, value, bytes, cuda::stream_of(site.space)));
  }

  static std::string name_of(const Kokkos::Cuda& space) { return space.cuda_device_prop().name; }

  // A launch that goes into a graph does not run yet.
  static bool can_time(const Kokkos::Cuda& space) {
    cudaStreamCaptureStatus status{};
    cuda::check(cudaStreamIsCapturing(cuda::stream_of(space), &status));
    return status == cudaStreamCaptureStatusNone;
  }
  static std::unique_ptr<mapping::stopwatch> start_stopwatch(const Kokkos::Cuda& space) {
    return std::unique_ptr<mapping::stopwatch>(new cuda::stopwatch(space));
  }

  // Until Kokkos has some scratch memory, each TeamPolicy asks CUDA for 0 bytes, which takes 0.4
  // µs.
  static void prepare_teams(const Kokkos::Cuda& space) {
    if (!can_time(space)) return;
    auto* const instance = space.impl_internal_space_instance();
    const int pool = instance->acquire_team_scratch_space();
    instance->resize_team_scratch_space(pool, 1);
    instance->release_team_scratch_space(pool);
  }

  // Before a team's scratch memory, Kokkos keeps room for its own team reductions. An nd-range
  // kernel cannot call those, so its local memory starts there.
  static std::size_t scratch_for(std::size_t local_bytes, int threads) {
    const std::size_t kept = sizeof(double) * (threads + 2);
    return local_bytes > kept ? local_bytes - kept : 0;
  }

  // A team is a whole block, which team_barrier would otherwise ask each time.
  template <class Member>
  KOKKOS_FUNCTION static void enter(const Member& /*team*/) {
    KOKKOS_IF_ON_DEVICE((__builtin_assume(blockDim.z == 1);))
  }

  // Kokkos gives each team a block of its own, but wraps it in a loop over the league. That loop
  // costs registers, and keeps the kernel's own loops from being unrolled. Ending the thread here
  // removes it.
  template <class Member>
  KOKKOS_FUNCTION static void leave([[maybe_unused]] const Member& team) {
#if defined(__CUDA_ARCH__) && !defined(KOKKOS_IMPL_DEBUG_CUDA_SERIAL_EXECUTION)
    if (gridDim.x < static_cast<unsigned>(team.league_size())) __trap();
    asm volatile("exit;");
    __builtin_unreachable();
#endif
  }

  // If a thread with no task waited for the others to leave, the compiler would take the warp for
  // divided, and keep what its threads share in each one's registers.
  KOKKOS_FUNCTION static void leave_early() {
#if defined(__CUDA_ARCH__) && !defined(KOKKOS_IMPL_DEBUG_CUDA_SERIAL_EXECUTION)
    asm volatile("exit;  // early");  // unlike the other, so that the two are not merged
    __builtin_unreachable();
#endif
  }

  KOKKOS_FUNCTION static std::byte* local_memory() {
    KOKKOS_IF_ON_DEVICE((return cuda::dynamic_shared_memory;))
    KOKKOS_IF_ON_HOST((return nullptr;))
  }

  __device__ static void fence(memory_scope scope) {
    if (scope <= memory_scope::work_group) return __threadfence_block();
    scope == memory_scope::device ? __threadfence() : __threadfence_system();
  }

  // With CUDA's own function, the compiler can tell shared memory from global.
  template <class T>
  KOKKOS_FUNCTION static T fetch_add(T* at, T value) {
    using word [[maybe_unused]] =
        std::conditional_t<std::is_integral_v<T> && sizeof(T) == 8, unsigned long long, T>;
    KOKKOS_IF_ON_DEVICE(
        (return static_cast<T>(atomicAdd(reinterpret_cast<word*>(at), static_cast<word>(value)));))
    KOKKOS_IF_ON_HOST((return Kokkos::atomic_fetch_add(at, value);))
  }
};

}  // namespace launchlab::portable::detail

#endif

#ifndef LAUNCHLAB_NO_UNROLL
#define LAUNCHLAB_NO_UNROLL
#endif
