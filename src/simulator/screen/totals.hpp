#pragma once

#include <cstdint>
#include <vector>

#include "simulator/machine/lanes.hpp"

namespace launchlab::simulator::screen {

// Atomic additions of integers, added up for each address. Threads must take turns to make their
// updates, and a histogram's turn is short if it has only one for each bin.
class Totals {
 public:
  struct Total {
    Word address = 0;
    Word sum = 0;
    std::uint32_t last_thread = 0;
    bool has_others = false;  // threads
  };

  // False if there are too many addresses for it to pay.
  bool add(Lanes lanes, const Row& addresses, const Row& operands, std::uint32_t first_thread) {
    if (slots_.empty()) slots_.resize(std::size_t{1} << slot_bits);
    for (const unsigned lane : Each{lanes}) {
      const Word address = addresses[lane];
      const std::uint32_t thread = first_thread + lane;
      std::size_t slot = address * 0x9E37'79B9'7F4A'7C15 >> (64 - slot_bits);
      while (slots_[slot].address != address && slots_[slot].address != 0)
        slot = (slot + 1) % (std::size_t{1} << slot_bits);
      Total& total = slots_[slot];
      if (total.address == 0) {
        total = {address, 0, thread};
        used_.push_back(&total);
      }
      total.sum += operands[lane];
      total.has_others |= total.last_thread != thread;
      total.last_thread = thread;
    }
    return 4 * used_.size() <= slots_.size();
  }

  const std::vector<Total*>& all() const { return used_; }

  void clear() {
    for (Total* total : used_) total->address = 0;
    used_.clear();
  }

 private:
  static constexpr unsigned slot_bits = 13;

  std::vector<Total> slots_;
  std::vector<Total*> used_;
};

}  // namespace launchlab::simulator::screen
