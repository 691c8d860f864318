#pragma once

#include <cstdint>

#include "coalesce.hpp"

// The CPU's view of an access: were each thread of the launch a CPU thread, a cache line that two
// of them write would pass back and forth between their cores.
namespace launchlab::model {

struct CacheLines {
  std::uint64_t line_bytes = 0;
  Wide touched = 0;
  Wide shared = 0;  // touched by more than one thread
};

// Exact for any launch. Throws InputError unless line_bytes is a power of two from 16 to 4096.
CacheLines count_cache_lines(const Mapping& mapping, const Access& access,
                             std::uint64_t line_bytes = 64);

}  // namespace launchlab::model
