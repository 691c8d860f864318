#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "simulator/checks/page_writers.hpp"

namespace launchlab::simulator::screen {

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

// Where one thread keeps pages as they were before a launch. Faults on fresh memory cost more than
// the copies, so one that writes much gets huge pages. Threads that shared one would each clear it.
class SparePages {
 public:
  std::byte* take() {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    constexpr std::size_t small_slabs = 64;
    if (room_.empty()) {
      const bool huge = slabs_.size() >= small_slabs;
      const std::size_t bytes = huge ? huge_page : shadow_page_bytes;
      void* const slab = huge ? std::aligned_alloc(bytes, bytes) : std::malloc(bytes);
      if (!slabs_.emplace_back(static_cast<std::byte*>(slab))) throw std::bad_alloc();
      if (huge) madvise(slab, bytes, MADV_HUGEPAGE);
      room_ = {slabs_.back().get(), bytes};
    }
    return std::exchange(room_, room_.subspan(shadow_page_bytes)).data();
  }

 private:
  std::vector<std::unique_ptr<std::byte, Free>> slabs_;
  std::span<std::byte> room_;
};

}  // namespace launchlab::simulator::screen
