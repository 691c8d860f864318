#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "simulator/machine/vectors.hpp"
#include "simulator/screen/lines.hpp"
#include "simulator/screen/reads.hpp"
#include "simulator/screen/totals.hpp"

// The checks can say what is wrong, and are slow. The screen can only say that nothing is, and is
// quick, on any number of threads. At the first thing that a check might remark on, it throws
// Doubt.
namespace launchlab::simulator::screen {

enum class Depth {
  known,   // an equal launch has passed, so there is nothing to look for
  blocks,  // only for what would make the result depend on the order of the blocks
  full,
};

// Watches the blocks that one thread runs, one after another, in rising order.
class Screen : public Watcher {
 public:
  // `await_turn` returns once every earlier block has finished, and has made its updates.
  Screen(const Grid& grid, const Plan& plan, Ledger& ledger, Depth depth,
         std::function<void()> await_turn);

  void block_began(const Block& block) override;
  void block_ended(const Block& block) override;
  void accessed(const Access& access) override { vectorised<look_at>(*this, access); }
  void lanes_met(const Warp& warp, Lanes lanes) override;
  void block_met(const Block& block) override;

  void faulted(const Fault& /*fault*/) override { throw Doubt{}; }
  void failed(const Failure& /*failure*/) override { throw Doubt{}; }
  void missed(const Absence& /*absence*/) override { throw Doubt{}; }
  void misused(const Origin& /*origin*/, const Warp& /*warp*/, const Op& /*op*/,
               unsigned /*lane*/) override {
    throw Doubt{};
  }

  // Call this between the block's turns. It keeps the records of a long block short.
  void make_room(const Block& block);
  bool has_spilled() const { return has_spilled_; }
  // Makes the updates that it has postponed.
  [[gnu::noinline]] void catch_up();
  // Tells the ledger what the running block has written, so that it can be undone.
  void abandon() { lines_.settle(0, false); }
  // Call this after its last block.
  void finish() const { reads_.hand_over(); }
  // Adds what it saw to what the screens of other blocks have added. `block` is that of the store.
  void describe(ArrayUse& use, std::uint64_t& block) const;
  // One more than the last block in which an instruction used global memory; 0 if it did not.
  std::uint64_t last_use(std::size_t op) const { return last_uses_[op]; }

 private:
  // One array, as this thread has seen it.
  struct Seen {
    ArrayLedger* ledger = nullptr;  // null for shared memory
    Plan::Hint hint;
    bool has_edges = false;  // not all its bytes are elements
    ArrayUse use;
    std::uint64_t store_block = 0;
    // These are for shared memory.
    std::vector<Mark> marks;
    std::size_t unwritten = 0;  // cells
    std::uint64_t alignment = 0;
    Mark written_at = 0;
    Mark read_unmarked_at = 0;
  };
  struct Update {
    Row addresses;
    Row operands;
    const Op* op;
    const Allocation* array;
    Lanes lanes;
    std::uint32_t first_thread;
  };

  static void look_at(Screen& screen, const Access& access);
  Seen& seen_of(const Access& access);
  [[gnu::noinline]] Seen& meet(const Access& access);
  void look_at_global(const Access& access, Seen& seen);
  [[gnu::noinline]] static void require_elements(const Access& access);
  template <Act act>
  void mark_shared(const Access& access, Seen& seen);
  template <Act act>
  void mark_global(const Access& access, Seen& seen);
  void update(const Access& access);
  void merge_updates();
  void note_updates(const Allocation& array, Lanes lanes, const Row& addresses,
                    std::uint32_t first_thread);
  Times times_of(const Warp& warp) const { return {began_, block_met_, warps_met_[warp.index]}; }
  void advance();

  const Grid& grid_;
  const Plan& plan_;
  Ledger& ledger_;
  const Depth depth_;
  const std::function<void()> await_turn_;
  std::vector<std::unique_ptr<Seen>> seen_;  // by allocation
  std::vector<Seen*> shared_;
  Lines lines_;
  Reads reads_;
  SparePages spare_;
  std::vector<Update> updates_;
  Totals totals_;
  std::vector<std::uint64_t> last_uses_;  // by op
  bool all_decide_ = false;               // values may steer by ways that are not followed
  bool has_spilled_ = false;
  Mark now_ = mark::tick;
  Mark began_ = 0;
  Mark block_met_ = 0;
  std::array<Mark, lane_count> warps_met_{};
};

}  // namespace launchlab::simulator::screen
