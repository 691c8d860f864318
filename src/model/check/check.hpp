#pragma once

#include <optional>
#include <string_view>

#include "findings.hpp"

// Whether a kernel's own index formula does every task exactly once.
namespace launchlab::model::check {

// int, unsigned, int64, size_t, or any C++ name for one of them. Throws InputError for others.
Type parse_index_type(std::string_view name);

// A launch that differs in one extent, and on which the same loop goes wrong.
struct Coincidence {
  std::string_view changed;  // "gridDim.x"
  std::string_view equals;   // another extent, if the loop works as long as the two are equal
  std::uint64_t value;       // of both, in the launch that works
  Launch launch;
  std::uint64_t tasks;
  Findings findings;
};

struct Verdict {
  Findings findings;
  bool enumerated = false;
  std::optional<Coincidence> coincidence;  // looked for only if the findings are ok
  std::optional<Loop> right_loop;          // nothing if 64 bits cannot index the launch
};

// Throws InputError for a formula that is not C++, divides by zero, or is past the limits.
Verdict check_loop(const Loop& loop, const Launch& launch, std::uint64_t tasks,
                   const Progress& progress = {});

std::optional<Coincidence> find_coincidence(const Loop& loop, const Launch& launch,
                                            std::uint64_t tasks);

// The usual loop for this launch, as near to the given one in type and form as is right.
std::optional<Loop> right_loop(const Loop& given, const Launch& launch, std::uint64_t tasks);

}  // namespace launchlab::model::check
