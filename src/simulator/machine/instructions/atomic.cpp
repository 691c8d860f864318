// What atom and red do. Lanes take their turns in order.
#include <array>
#include <cstring>

#include "simulator/machine/grid.hpp"
#include "simulator/machine/instructions/floats.hpp"
#include "simulator/machine/instructions/places.hpp"

namespace launchlab::simulator {
namespace {

enum Operation : std::uint8_t { add, min, max, inc, dec, bit_and, bit_or, bit_xor, exch, cas };

// A float's sum is flushed in global memory, but not in shared memory.
Word real_sum(Type type, Word old, Word b, bool global) {
  if (type == ptx::f64) return bits_of(as_double(old) + as_double(b));
  if (type == ptx::f32 && !global) return bits_of(as_float(old) + as_float(b));
  if (type == ptx::f32) return flushed(bits_of(as_float(flushed(old)) + as_float(flushed(b))));
  Word out = 0;
  for (unsigned shift = 0; shift < type.bytes * 8U; shift += 16) {
    const double sum = value_of(type, old >> shift, false) + value_of(type, b >> shift, false);
    out |= narrowed(type, sum, Rounding::nearest, false) << shift;
  }
  return out;
}

Word updated(const Mode& mode, Word old, Word b, Word c) {
  switch (mode.variant) {
    case add:
      return old + b;
    case min:
      return mode.rank(b) < mode.rank(old) ? b : old;
    case max:
      return mode.rank(b) > mode.rank(old) ? b : old;
    case inc:
      return old >= b ? 0 : old + 1;
    case dec:
      return old == 0 || old > b ? b : old - 1;
    case bit_and:
      return old & b;
    case bit_or:
      return old | b;
    case bit_xor:
      return old ^ b;
    case exch:
      return b;
    default:
      return old == b ? c : old;
  }
}

// Returns what was there before.
template <class Element>
[[gnu::always_inline]] inline Element change(const Mode& mode, std::byte* place, Word b, Word c,
                                             bool global) {
  Element old;
  std::memcpy(&old, place, sizeof old);
  const auto value =
      static_cast<Element>(mode.type.is_float()  ? real_sum(mode.type, old, b & mode.mask, global)
                           : mode.variant == add ? old + b
                                                 : updated(mode, old, b & mode.mask, c));
  std::memcpy(place, &value, sizeof value);
  return old;
}

template <class Element>
void update(Warp& warp, const Op& op, Lanes lanes) {
  const Places places(warp, op, lanes);
  if (warp.grid.postpones_updates && places.address(first_of(lanes)) < shared_window) return;
  const Mode mode = op.mode;
  const Row& b = warp.read(op.sources[1]);
  const Row& c = warp.read(op.sources[2]);
  Row& out = warp.write(op.results[0]);
  for (const unsigned lane : Each{lanes})
    out[lane] = change<Element>(mode, places[lane], b[lane], c[lane], !places.is_shared(lane));
  if (op.memory.polls) places.note_poll(lanes);
}

template <class Element>
void update_array(const Mode mode, const Allocation& array, Lanes lanes, const Row& addresses,
                  const Row& operands) {
  std::byte* const data = array.data;
  const Word base = array.base;
  for (const unsigned lane : Each{lanes})
    change<Element>(mode, data + (addresses[lane] - base), operands[lane], 0, true);
}

}  // namespace

void apply_update(const Op& op, const Allocation& array, Lanes lanes, const Row& addresses,
                  const Row& operands) {
  const unsigned bytes = op.memory.element_bytes;
  const auto apply = bytes == 2   ? update_array<std::uint16_t>
                     : bytes == 4 ? update_array<std::uint32_t>
                                  : update_array<Word>;
  apply(op.mode, array, lanes, addresses, operands);
}

void swap_wide(Warp& warp, const Op& op, Lanes lanes) {
  const Places places(warp, op, lanes);
  for (const unsigned lane : Each{lanes}) {
    const auto pair_at = [&](std::size_t first) {
      return std::array{warp.read(op.sources[first])[lane], warp.read(op.sources[first + 1])[lane]};
    };
    std::array<Word, 2> old{};
    std::memcpy(old.data(), places[lane], sizeof old);
    if (!op.memory.swaps || old == pair_at(1))
      std::memcpy(places[lane], pair_at(op.memory.swaps ? 3 : 1).data(), sizeof old);
    for (std::size_t i = 0; i < 2; ++i) warp.write(op.results[i])[lane] = old[i];
  }
  if (op.memory.polls) places.note_poll(lanes);
}

Handler atomic_handler(Decoder& in) {
  const auto operation =
      in.take_one_of({"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"});
  const Type type = in.op.mode.type;
  in.take("noftz");
  in.require(operation && type.bytes >= 2 && (type.is_integer() || operation == add));
  in.op.mode.variant = *operation;
  in.op.memory.swaps = operation == cas;
  in.op.memory.replaces = operation == exch;
  in.op.memory.counts = operation == add && type.is_integer();
  in.op.memory.extreme = operation == min || operation == max;
  if (type.bytes == 2) return update<std::uint16_t>;
  return type.bytes == 4 ? update<std::uint32_t> : update<Word>;
}

}  // namespace launchlab::simulator
