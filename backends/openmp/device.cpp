#include "openmp/device.hpp"

#include <omp.h>
#include <sys/mman.h>

#include <cstring>

#include "measure/backend.hpp"
#include "measure/host.hpp"
#include "measure/threads.hpp"
#include "model/error.hpp"
#include "openmp/share.hpp"
#include "render/text.hpp"

namespace launchlab::openmp {
namespace {

class Cpu final : public measure::Device {
 public:
  bool is_gpu() const override { return false; }
  std::string name() const override { return measure::cpu_name(); }
  std::string compiler() const override { return LAUNCHLAB_COMPILER; }
  std::string compiler_flags() const override { return LAUNCHLAB_FLAGS; }
  std::uint64_t free_bytes() const override { return measure::available_memory_bytes(); }
  int units() const override { return measure::cpu_threads(); }

  std::uint64_t cache_bytes() const override {
    static const std::uint64_t bytes = measure::last_level_cache_bytes();
    return bytes;
  }

  // Fresh pages, so that each lands beside the thread that first touches it.
  std::byte* allocate(std::size_t bytes) override {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
      throw UnavailableError("cannot allocate " + render::bytes_text(static_cast<double>(bytes)) +
                             " of memory. Choose a smaller size.");
    }
    madvise(memory, bytes, MADV_HUGEPAGE);
    return static_cast<std::byte*>(memory);
  }

  void release(std::byte* memory, std::size_t bytes) noexcept override { munmap(memory, bytes); }

  void upload(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }

  void download(void* to, const void* from, std::size_t bytes) override { upload(to, from, bytes); }

  void copy(void* to, const void* from, std::size_t bytes) override {
#pragma omp parallel
    {
      const auto [begin, end] = my_share(static_cast<std::int64_t>(bytes), 64);
      std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin,
                  static_cast<std::size_t>(end - begin));
    }
  }

  void fence() override {}
};

std::string version() { return "OpenMP " + std::to_string(_OPENMP); }

const measure::BackendRegistration registration("openmp", {.device = device, .version = version});

}  // namespace

measure::Device& device() {
  static Cpu cpu;
  return cpu;
}

}  // namespace launchlab::openmp
