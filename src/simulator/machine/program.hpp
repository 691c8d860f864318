#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "simulator/machine/lanes.hpp"
#include "simulator/machine/launch.hpp"
#include "simulator/ptx/types.hpp"

// A kernel and every function that it can call, decoded and ready to run.
namespace launchlab::simulator {

using ptx::Space;
using ptx::Type;

// Where each space appears among generic addresses. No process has memory up here.
inline constexpr Word window_bytes = Word{1} << 32;
inline constexpr Word shared_window = Word{0x7e} << 56;
inline constexpr Word local_window = shared_window + 16 * window_bytes;
inline constexpr Word parameter_window = local_window + 16 * window_bytes;
inline constexpr Word function_window = parameter_window + 16 * window_bytes;

constexpr Word window_of(Space space) {
  if (space == Space::shared) return shared_window;
  if (space == Space::local) return local_window;
  return space == Space::param ? parameter_window : 0;
}
constexpr bool is_within(Word window, Word address) { return address - window < window_bytes; }
// Windows are far enough apart that an index which leaves one is still nearest to it.
constexpr bool is_near(Word window, Word address) {
  return address - window + 8 * window_bytes < 16 * window_bytes;
}

// Shared arrays lie far apart, so that an index past one of them does not reach the next.
inline constexpr Word shared_spacing = Word{1} << 20;
constexpr Word shared_address(Word array) { return array * shared_spacing + shared_spacing / 2; }

inline constexpr std::uint64_t max_stack_bytes = std::uint64_t{512} << 10;
inline constexpr std::uint32_t max_call_depth = 8192;

// A local address is an offset into the thread's stack. Above that, it may carry the number of the
// array that it came from, so that an index past one array is not taken for the next.
inline constexpr Word local_spacing = 4 * max_stack_bytes;
constexpr Word local_mark(Word array) { return array * local_spacing + local_spacing / 2; }
constexpr Word stack_offset(Word address) {
  return address < local_spacing ? address : address % local_spacing - local_spacing / 2;
}

// A register of the running function if positive; otherwise the constant of that number, negated.
using Slot = std::int32_t;

enum class Rounding : std::uint8_t { nearest, zero, down, up };

// What an instruction's modifiers say.
struct Mode {
  Word mask = ~Word{0};  // the bits of the operands' type
  Word sign = 0;         // the top one of them, if the type is signed
  Type type;
  Type result;  // where it differs
  std::uint8_t variant = 0;
  Rounding rounding = Rounding::nearest;
  bool flush = false;  // subnormal numbers count as zero
  bool saturate = false;
  bool relu = false;

  unsigned bits() const { return type.bytes * 8U; }
  Word extended(Word x) const { return ((x & mask) ^ sign) - sign; }
  // Compares, as an unsigned number, as x does in its type.
  Word rank(Word x) const { return (x & mask) ^ sign; }
};

// What a load, a store, an atomic or a fence does to memory.
struct MemoryUse {
  // The generic address is window + ((the first source + offset) & address_mask).
  Word window = 0;
  Word offset = 0;
  Word address_mask = ~Word{0};
  Space space = Space::generic;
  std::uint8_t element_bytes = 0;
  std::uint8_t elements = 1;
  bool reads = false;
  bool writes = false;
  bool is_volatile = false;
  bool uncached = false;
  bool read_only = false;  // through the cache that __ldg uses
  bool atomic = false;     // cannot race with another such access
  bool block_scope = false;
  bool system_scope = false;
  bool acquires = false;
  bool releases = false;
  bool swaps = false;         // a compare-and-swap
  bool replaces = false;      // an exchange
  bool extreme = false;       // a minimum or a maximum
  bool counts = false;        // an atomic addition of integers
  bool asynchronous = false;  // the store of a copy that has to be waited for
  bool bulk = false;          // the copy engine's, or a barrier's own, and so not a warp's request
  bool of_matrix = false;  // a part of a wmma load or store, whose lanes the program cannot place

  // These come from how the program uses a load's result. The last two have a bit an element.
  bool polls = false;        // a loop may be waiting for the value to change
  bool tested = false;       // it is compared, to decide a branch, and no more
  bool tentative = false;    // it may only spare a thread an atomic that looks again
  bool speculative = false;  // the compiler may have moved it out of an `if`
  bool beside_copy = false;  // the same statement loads the bytes next to these
  bool masked = false;       // some of its bits are picked out
  bool decides = false;      // some address, branch or meeting of threads
  std::uint8_t used = 0;
  std::uint8_t computed_with = 0;

  // These come from how the program works out an address, or the value to store.
  enum Placement : std::uint8_t { fixed, by_index, by_data, by_counter };
  Placement placement = by_index;
  bool constant = false;  // every thread stores the same
  bool updates = false;   // on both the load and the store of `x += y`
  bool casual = false;    // volatile, but no part of waiting for a flag

  unsigned bytes() const { return unsigned{element_bytes} * elements; }
  bool retries() const { return swaps || replaces || extreme; }
};

class Warp;
struct Op;
using Handler = void (*)(Warp&, const Op&, Lanes);

struct Op {
  enum Flow : std::uint8_t { onward, branch, leave };
  // What the analyses of a program need to tell apart.
  enum Kind : std::uint8_t {
    other,
    select,  // its third source picks one of the first two
    both,
    either,
    shift,
    splice,  // it puts parts of its sources side by side
    recast,  // of an address, from one space to another
    compare,
    shuffle,
    vote,  // or a match, or a warp's reduction
    warp_barrier,
    barrier,
    fence,
    call,
  };

  Handler run = nullptr;
  Handler inner = nullptr;  // for a `run` that only prepares for another
  Slot guard = 0;           // 0 if there is none
  bool guard_negated = false;
  bool counted = true;  // false for the steps that the decoder adds
  Flow flow = onward;
  Kind kind = other;
  bool moves = false;       // it passes bits on, and computes nothing from them
  bool in_library = false;  // it comes from CUB, Thrust, libcu++, cooperative groups or Kokkos
  bool in_lockstep =
      false;             // in Kokkos's CUDA back end, which counts on a warp's lanes keeping step
  std::uint32_t id = 0;  // its place in Program::ops
  std::uint32_t target = 0;  // of a branch; for a call, an index into Program::calls
  std::array<Slot, 4> results{};
  std::array<Slot, 5> sources{};
  // For each value that a select may pick, its speculative loads: bit N is N + 1 ops earlier.
  std::array<std::uint32_t, 2> chosen_loads{};
  Mode mode;
  MemoryUse memory;
  const results::SourceLine* where = nullptr;

  bool picks_bits() const {
    return kind == both || kind == either || kind == shift || kind == splice;
  }
};

// Some bytes of a function's part of the stack.
struct StackSpan {
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
};

struct Signature {
  std::vector<StackSpan> parameters;
  std::vector<StackSpan> results;
};

struct Routine {
  // A register that some path reads before it writes, and the first op that may do so.
  struct Unset {
    Slot slot;
    std::uint32_t reader;
  };

  std::uint32_t entry = 0;
  std::uint32_t registers = 0;
  std::uint32_t stack_bytes = 0;
  std::uint32_t first_local = 0;  // on its stack, after the parameters
  Signature signature;
  std::vector<Unset> unset;
  std::vector<std::uint32_t> loop_tests;  // the comparisons that can end a loop
};

struct LocalArray {
  const Routine* routine = nullptr;
  StackSpan span;
};

struct SharedArray {
  std::string name;
  std::uint64_t bytes = 0;
  std::uint64_t offset = 0;      // where a GPU might put it
  std::uint64_t alignment = 16;  // that it has wherever it is put
};

struct MatrixStep;

struct Program {
  // The first two shared arrays: `extern __shared__`, and what CUDA keeps for cooperative groups.
  static constexpr std::size_t dynamic_shared = 0;
  static constexpr std::size_t reserved_shared = 1;

  Kernel kernel;
  std::optional<results::Refusal> refusal;
  std::vector<Op> ops;
  std::vector<Row> constants{Row{}};
  std::map<Word, Routine> routines;  // by address
  const Routine* start = nullptr;
  std::vector<Signature> calls;
  std::vector<std::shared_ptr<const MatrixStep>> matrix_steps;  // by Op::target
  std::vector<StackSpan> parameters;
  std::vector<SharedArray> shared{{}, {"reserved shared memory"}};
  std::vector<LocalArray> locals{{}};  // by the number in their addresses
  std::vector<std::string> refusals;   // what each instruction that we cannot run is called
  std::set<results::SourceLine> lines;
  bool looks_back = false;  // it is CUB's or Thrust's, and its blocks wait for earlier ones
  bool has_fences = false;  // for the whole device
};

}  // namespace launchlab::simulator
