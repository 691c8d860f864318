#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "simulator/checks/costs.hpp"
#include "simulator/checks/page_writers.hpp"

// All that watchers need to know of a launch in which they would have found nothing. Its threads
// and warps are numbered from the launch's first.
namespace launchlab::simulator {

inline std::uint64_t bytes_of_page(const Allocation& array, std::uint64_t page) {
  return std::min(shadow_page_bytes, array.bytes - page * shadow_page_bytes);
}

// Calls `visit(first, end)` for each run of bits that are set.
template <class Visit>
void for_each_run(std::span<const Word> bits, Visit visit) {
  std::uint64_t first = 0;
  Word carry = 0;  // the bit before
  // Most pages have all of their bits or none, and then only the first word can have an edge.
  Word differ = 0;
  for (const Word word : bits) differ |= word ^ bits.front();
  const bool is_uniform =
      !bits.empty() && differ == 0 && (bits.front() == 0 || bits.front() == ~Word{0});
  for (std::size_t index = 0; index < (is_uniform ? 1 : bits.size()); ++index) {
    const Word word = bits[index];
    for (Word edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(edges));
      if ((word >> bit & 1) != 0) {
        first = index * 64 + bit;
      } else {
        visit(first, index * 64 + bit);
      }
    }
    carry = word >> 63;
  }
  if (carry != 0) visit(first, std::uint64_t{bits.size()} * 64);
}

struct PageUse {
  using Bits = std::array<Word, shadow_page_bytes / 64>;  // one a byte

  std::uint64_t index = 0;
  Bits read{};
  Bits written{};
  PageWriters writers = {};
};

// Of one allocation in global or constant memory.
struct ArrayUse {
  struct Read {
    const Op* op;
    std::uint64_t thread;
  };

  // Calls `visit(offset, bytes)`, in order, for each run of the bytes that were read, or written.
  template <class Visit>
  void for_each_range(PageUse::Bits PageUse::* which, Visit visit) const {
    std::uint64_t start = 0;
    std::uint64_t stop = 0;
    for (const auto& page : pages) {
      const std::uint64_t base = page->index * shadow_page_bytes;
      for_each_run(*page.*which, [&](std::uint64_t first, std::uint64_t end) {
        if (base + first != stop) {
          if (start != stop) visit(start, stop - start);
          start = base + first;
        }
        stop = base + end;
      });
    }
    if (start != stop) visit(start, stop - start);
  }

  const Allocation* array = nullptr;
  std::vector<std::unique_ptr<PageUse>> pages = {};  // in order
  bool atomic = false;                               // atomics updated it, and nothing else used it
  std::optional<Read> first_read = {};
  const Op* store = nullptr;  // the latest; null if nothing wrote it
  unsigned widest_store = 0;
  bool decides = false;  // other values in it could change which accesses the launch makes
};

struct Summary {
  std::vector<ArrayUse> arrays;
  Costs costs;
  // These are as in Grid.
  std::vector<Grid::Tally> tallies;
  std::vector<Allocation*> last_touched;
  std::uint64_t instructions = 0;
};

}  // namespace launchlab::simulator
