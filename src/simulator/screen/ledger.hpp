#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "simulator/checks/summary.hpp"
#include "simulator/checks/written.hpp"
#include "simulator/screen/spare_pages.hpp"

namespace launchlab::simulator::screen {

// What earlier attempts have taught about one kernel's launches.
struct Plan {
  struct Hint {
    bool mixed = false;  // it is read, and then written with no barrier of its users between
    unsigned shift = 3;  // its cells have at most 2^shift bytes
  };

  Hint hint_for(const Allocation& array) const {
    const auto found = hints.find(array.base);
    return found != hints.end() ? found->second : Hint{};
  }

  std::map<std::uint64_t, Hint> hints;  // by address
  bool in_order = false;                // its threads use what atomics on global memory return
  bool spills = true;  // unless a long block comes back to what it used long before
};

// A doubt that the next attempt need not have, once the plan has this hint, or is in order.
struct Lesson : Doubt {
  const Allocation* array;
  Plan::Hint hint = {};
};

// Calls `visit(index, bits)` for each word of a bit set that has some of a range's bits.
template <class Visit>
[[gnu::always_inline]] inline void for_each_word(Word first, Word count, Visit visit) {
  const Word last = first + count - 1;
  Word bits = ~Word{0} << first % 64;
  for (Word index = first / 64; index != last / 64; ++index)
    visit(index, std::exchange(bits, ~Word{0}));
  visit(last / 64, bits & ~Word{0} >> (63 - last % 64));
}

// What all the blocks of a launch have done to one array of global memory, and how to undo it. It
// throws Doubt if two of them may race, or if one reads what nothing wrote. Any thread may use it.
class ArrayLedger {
 public:
  enum class Role { read, mixed, updated };

  struct Page {
    std::unique_ptr<PageUse> use;
    std::mutex lock;  // for the next two, and the use's writers
    std::atomic<bool> saved = false;
    std::byte* before = nullptr;  // null if it was all zeros
    // For each element: twice the last thread to update it, plus 2, plus 1 if there were others.
    std::vector<std::uint32_t> updaters;
    Page* older = nullptr;
  };

  // `known` is null if every byte may be read.
  ArrayLedger(const Allocation& of, Role given, unsigned element_bytes, const ByteSet* known);
  ~ArrayLedger();

  Page& page_at(Word offset) {
    Page* page =
        std::atomic_ref(table_[offset >> shadow_page_shift]).load(std::memory_order_acquire);
    return page != nullptr ? *page : add_page(offset >> shadow_page_shift);
  }

  // For Role::read: takes some of 64 bytes.
  void note_read(Word index, Word bits) {
    const std::atomic_ref word(page_at(index * 64).use->read[index % words_a_page]);
    if ((bits & ~word.load(std::memory_order_relaxed)) != 0)
      word.fetch_or(bits, std::memory_order_relaxed);
  }

  // For Role::mixed: takes what one block did to 64 bytes, and says whether another's use clashes.
  bool note_block(Page& page, Word index, Word read, Word written);
  void require_written(Word index, Word bits) const {
    if (known_ != nullptr && (bits & ~known_->word(index)) != 0) throw Doubt{};
  }
  // Call this before the page is written. `spare` must last until the launch has passed or is
  // undone.
  void save(Page& page, SparePages& spare) {
    if (!page.saved.load(std::memory_order_acquire)) copy_out(page, spare);
  }

  // For Role::updated, by one thread at a time, in the order of the blocks.
  [[gnu::noinline]] void note_updates(Lanes lanes, const Row& addresses, std::uint32_t first_thread,
                                      SparePages& spare);

  // Once the blocks have stopped, call one of these.
  void undo();
  std::vector<std::unique_ptr<PageUse>> take_pages();

  const Allocation& array;
  const Role role;
  const unsigned update_bytes;

 private:
  static constexpr Word words_a_page = shadow_page_bytes / 64;

  [[gnu::noinline]] Page& add_page(Word index);
  [[gnu::noinline]] void copy_out(Page& page, SparePages& spare) const;
  [[gnu::noinline]] void note_first_update(Page& page, Word offset, SparePages& spare);

  const ByteSet* known_;
  std::unique_ptr<Page*[], Free> table_;
  std::atomic<Page*> newest_ = nullptr;  // of a list that owns them, and takes no lock
};

// The same for every array that a launch has used.
class Ledger {
 public:
  // `written` is null if any byte may be read.
  Ledger(const Watchers& watchers, const Written* written)
      : watchers_(watchers), written_(written) {}

  // The role and the element's size count only if the array is new to it.
  ArrayLedger& of(const Allocation& array, ArrayLedger::Role role, unsigned element_bytes);
  std::map<std::uint32_t, ArrayLedger>& arrays() { return arrays_; }

 private:
  const Watchers& watchers_;
  const Written* written_;
  std::mutex lock_;
  std::map<std::uint32_t, ArrayLedger> arrays_;  // by id
};

}  // namespace launchlab::simulator::screen
