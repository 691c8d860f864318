#include "simulator/screen/screen.hpp"

#include <algorithm>
#include <bit>

#include "simulator/machine/instructions/places.hpp"

namespace launchlab::simulator::screen {
namespace {

using Role = ArrayLedger::Role;

constexpr std::size_t most_postponed = 2048;  // requests, which take 1 MiB
constexpr Mark late = Mark{1} << 31;
constexpr Mark end_of_time = 0 - 2 * mark::tick;
constexpr std::uint64_t most_updaters = (std::uint64_t{1} << 31) - 64;

void require(bool holds) {
  if (!holds) [[unlikely]]
    throw Doubt{};
}

unsigned shift_of(unsigned bytes) { return static_cast<unsigned>(std::countr_zero(bytes)); }

// How many cells a lane's bytes take, as a shift.
unsigned spread_of(const Access& access, const Plan::Hint& hint) {
  const unsigned shift = shift_of(access.bytes);
  if (shift < hint.shift) [[unlikely]]
    throw Lesson{{}, &access.array, {hint.mixed, shift}};
  return shift - hint.shift;
}

Mark mark_of(Mark now, const Warp& warp, Span span) {
  return now | warp.index * lane_count | span.lane | (span.share ? mark::lanes : 0);
}

std::uint64_t first_thread_of(const Warp& warp) {
  return (warp.serial - warp.grid.first_warp) * lane_count;
}

}  // namespace

Screen::Screen(const Grid& grid, const Plan& plan, Ledger& ledger, Depth depth,
               std::function<void()> await_turn)
    : grid_(grid),
      plan_(plan),
      ledger_(ledger),
      depth_(depth),
      await_turn_(std::move(await_turn)),
      last_uses_(grid.program.ops.size()),
      all_decide_(std::ranges::any_of(
          grid.program.routines, [](const auto& each) { return each.second.stack_bytes != 0; })) {}

// Once the block has met, only whether it has used a cell still matters. So time can start again.
void Screen::advance() {
  if (now_ >= late) {
    const auto rewind = [&](std::vector<Mark>& marks) {
      for (Mark& each : marks) each = each >= began_ ? mark::tick | each % mark::tick : 0;
    };
    rewind(lines_.marks);
    rewind(lines_.writers);
    for (Seen* seen : shared_) {
      rewind(seen->marks);
      seen->written_at = seen->read_unmarked_at = 0;
    }
    began_ = now_ = mark::tick;
    warps_met_ = {};
  }
  block_met_ = now_ += mark::tick;
}

void Screen::block_began(const Block& /*block*/) {
  advance();
  began_ = now_;
  for (Seen* seen : shared_) seen->unwritten = seen->marks.size();
}

void Screen::block_met(const Block& /*block*/) { advance(); }

// To overlook a meeting can only add doubts.
void Screen::lanes_met(const Warp& warp, Lanes lanes) {
  if ((warp.existing & ~lanes) == 0 && now_ < end_of_time)
    warps_met_[warp.index] = now_ += mark::tick;
}

void Screen::block_ended(const Block& block) {
  all_decide_ |= block.undefined.any();
  require(lines_.settle(first_thread_of(block.warps.front()), depth_ == Depth::full));
}

void Screen::make_room(const Block& block) {
  if (!plan_.spills || !lines_.takes_much_room()) return;
  has_spilled_ = true;
  require(lines_.spill(first_thread_of(block.warps.front()), depth_ == Depth::full));
}

Screen::Seen& Screen::seen_of(const Access& access) {
  const std::uint32_t id = access.array.id;
  return id < seen_.size() && seen_[id] ? *seen_[id] : meet(access);
}

Screen::Seen& Screen::meet(const Access& access) {
  const Allocation& array = access.array;
  const MemoryUse& use = access.op.memory;
  if (array.id >= seen_.size()) seen_.resize(array.id + 1);
  Seen& seen = *(seen_[array.id] = std::make_unique<Seen>());
  seen.hint = plan_.hint_for(array);
  seen.hint.shift = std::min(seen.hint.shift, shift_of(use.element_bytes));
  if (array.shared) {
    seen.marks.resize(array.bytes >> seen.hint.shift);
    seen.unwritten = seen.marks.size();
    seen.alignment = grid_.program.shared[(array.base - shared_window) / shared_spacing].alignment;
    shared_.push_back(&seen);
    return seen;
  }
  // Or else an aligned access would not be aligned to the cells.
  require(array.base % (max_access_bytes / 2) == 0);
  seen.has_edges = array.rows.pitch != 0 || array.header_bytes != 0;
  const Role role = use.reads && use.writes         ? Role::updated
                    : use.writes || seen.hint.mixed ? Role::mixed
                                                    : Role::read;
  seen.ledger = &ledger_.of(array, role, use.element_bytes);
  return seen;
}

void Screen::look_at(Screen& screen, const Access& access) {
  const MemoryUse& use = access.op.memory;
  if (screen.depth_ == Depth::known) {
    if (use.reads && use.writes && !access.array.shared) screen.update(access);
    return;
  }
  require(access.pattern != nullptr && !use.asynchronous && !use.bulk);
  if (!access.array.shared) return screen.look_at_global(access, screen.seen_of(access));
  screen.all_decide_ |= use.decides;
  Seen& seen = screen.seen_of(access);
  require(access.bytes <= seen.alignment || access.op.in_library);
  if (screen.depth_ != Depth::full) return;
  if (use.writes) {
    if (seen.read_unmarked_at >= screen.block_met_)
      throw Lesson{{}, &access.array, {true, seen.hint.shift}};
    seen.written_at = screen.now_;
    use.reads ? screen.mark_shared<Act::update>(access, seen)
              : screen.mark_shared<Act::write>(access, seen);
  } else if (seen.hint.mixed || seen.unwritten != 0 || seen.written_at >= screen.block_met_) {
    screen.mark_shared<Act::read>(access, seen);
  } else {
    // A tile that is only read from one barrier to the next needs no marks.
    seen.read_unmarked_at = screen.now_;
  }
}

template <Act act>
void Screen::mark_shared(const Access& access, Seen& seen) {
  const unsigned spread = spread_of(access, seen.hint);
  const Times times = times_of(access.warp);
  Marked marked;
  access.pattern->for_each_span([&](Span span) {
    const Word cell = (access.addresses[span.lane] - access.array.base) >> seen.hint.shift;
    const Mark mine = mark_of(now_, access.warp, span);
    put_marks<act>(&seen.marks[cell], span.elements() << spread, spread, mine, times, marked);
  });
  require(marked.conflicts == 0 &&
          (act == Act::write || marked.unused == 0 || access.array.preset));
  seen.unwritten -= marked.unused;
}

void Screen::require_elements(const Access& access) {
  const Allocation& array = access.array;
  const Word first = access.addresses[first_of(access.lanes)] - array.base;
  require(first + static_cast<Word>(access.pattern->least) >= array.header_bytes &&
          first + static_cast<Word>(access.pattern->most) < array.bytes - array.spare_bytes);
  for (const unsigned lane : Each{array.rows.pitch != 0 ? access.lanes : 0})
    require(is_element(array, access.addresses[lane] - array.base));
}

void Screen::look_at_global(const Access& access, Seen& seen) {
  const MemoryUse& use = access.op.memory;
  const Warp& warp = access.warp;
  ArrayLedger& ledger = *seen.ledger;
  if (seen.has_edges) require_elements(access);
  last_uses_[access.op.id] = warp.block.number + 1;
  seen.use.decides |= use.decides;
  if (use.writes) {
    seen.use.store = &access.op;
    seen.use.widest_store = std::max(seen.use.widest_store, access.bytes);
    seen.store_block = warp.block.number;
  } else if (!seen.use.first_read) {
    seen.use.first_read = {&access.op, first_thread_of(warp) + first_of(access.lanes)};
  }
  if (use.reads && use.writes) {
    require(ledger.role == Role::updated && access.bytes == ledger.update_bytes &&
            !use.block_scope && !use.system_scope && first_thread_of(warp) < most_updaters);
    if (grid_.postpones_updates && (use.used != 0 || use.swaps)) throw Lesson{{}, nullptr};
    return update(access);
  }
  require(!use.atomic && !use.is_volatile && ledger.role != Role::updated);
  if (ledger.role == Role::mixed)
    return use.writes ? mark_global<Act::write>(access, seen)
                      : mark_global<Act::read>(access, seen);
  if (use.writes) throw Lesson{{}, &access.array, {true, seen.hint.shift}};
  reads_.add(ledger, access);
}

template <Act act>
void Screen::mark_global(const Access& access, Seen& seen) {
  const unsigned spread = spread_of(access, seen.hint);
  const unsigned shift = seen.hint.shift;
  const Times times = times_of(access.warp);
  ArrayLedger& ledger = *seen.ledger;
  Marked marked;
  const auto mark_line = [&](Word offset, Word bytes, Mark mine) {
    Lines::Line& line = lines_.at(ledger, offset, shift);
    if (act == Act::write) ledger.save(*line.page, spare_);
    for_each_word(offset - line.offset, bytes, [&](Word index, Word bits) {
      if (act == Act::write) {
        line.written[index] |= bits;
        return;
      }
      require(!access.op.memory.read_only || (bits & line.written[index]) == 0);
      ledger.require_written(line.offset / 64 + index, bits & ~line.written[index]);
      line.read[index] |= bits;
    });
    if (depth_ != Depth::full) return;
    const std::size_t first = line.first_cell + ((offset - line.offset) >> shift);
    const auto count = static_cast<std::uint32_t>(bytes >> shift);
    put_marks<act>(&lines_.marks[first], count, spread, mine, times, marked);
    Mark* const writers = &lines_.writers[first];
    const Mark first_writer = times.began | (mine & (mark::warp | mark::lane));
    for (std::uint32_t cell = 0; act == Act::write && cell < count; ++cell) {
      const Mark writer = first_writer + (cell >> spread);
      const Mark last = writers[cell] < times.began ? writer : writers[cell];
      writers[cell] = writer | std::min(last ^ writer, Mark{1}) * mark::lanes;
    }
  };
  require((access.array.base & (access.bytes - 1)) == 0);
  access.pattern->for_each_span([&](Span span) {
    Word offset = access.addresses[span.lane] - access.array.base;
    Mark mine = mark_of(now_, access.warp, span);
    for (const Word end = offset + Word{span.elements()} * access.bytes; offset < end;) {
      const Word bytes = std::min(end - offset, Lines::line_bytes - offset % Lines::line_bytes);
      mark_line(offset, bytes, mine);
      offset += bytes;
      mine += static_cast<Mark>(bytes >> shift >> spread);
    }
  });
  require(marked.conflicts == 0);
}

// Sums of reals depend on their order, so all updates are made in the order of their blocks.
void Screen::update(const Access& access) {
  const auto first_thread = static_cast<std::uint32_t>(first_thread_of(access.warp));
  if (!grid_.postpones_updates)
    return note_updates(access.array, access.lanes, access.addresses, first_thread);
  if (updates_.size() == most_postponed) catch_up();
  updates_.push_back({access.addresses, access.warp.read(access.op.sources[1]), &access.op,
                      &access.array, access.lanes, first_thread});
}

void Screen::note_updates(const Allocation& array, Lanes lanes, const Row& addresses,
                          std::uint32_t first_thread) {
  if (depth_ != Depth::known)
    seen_[array.id]->ledger->note_updates(lanes, addresses, first_thread, spare_);
}

// If all the updates add integers to one array, each address gets one, from its last thread. Where
// there were other threads, one of those first adds 0.
void Screen::merge_updates() {
  const Op* const op = updates_.front().op;
  const Allocation* const array = updates_.front().array;
  totals_.clear();
  for (const Update& each : updates_) {
    if (!each.op->memory.counts || each.array != array ||
        each.op->memory.element_bytes != op->memory.element_bytes ||
        !totals_.add(each.lanes, each.addresses, each.operands, each.first_thread))
      return;
  }
  if (totals_.all().size() > updates_.size()) return;
  updates_.clear();
  for (const Totals::Total* total : totals_.all()) {
    const Word address = total->address;
    if (total->has_others)
      updates_.push_back({{address}, {0}, op, array, 1, total->last_thread ^ 1});
    updates_.push_back({{address}, {total->sum}, op, array, 1, total->last_thread});
  }
}

void Screen::catch_up() {
  if (updates_.empty()) return;
  merge_updates();
  await_turn_();
  for (const Update& each : updates_) {
    note_updates(*each.array, each.lanes, each.addresses, each.first_thread);
    apply_update(*each.op, *each.array, each.lanes, each.addresses, each.operands);
  }
  updates_.clear();
}

void Screen::describe(ArrayUse& use, std::uint64_t& block) const {
  use.decides |= all_decide_;
  const std::uint32_t id = use.array->id;
  if (id >= seen_.size() || !seen_[id]) return;
  const Seen& seen = *seen_[id];
  const auto& read = seen.use.first_read;
  use.decides |= seen.use.decides;
  use.widest_store = std::max(use.widest_store, seen.use.widest_store);
  if (read && (!use.first_read || read->thread < use.first_read->thread)) use.first_read = read;
  if (seen.use.store != nullptr && seen.store_block >= block) {
    use.store = seen.use.store;
    block = seen.store_block;
  }
}

}  // namespace launchlab::simulator::screen
