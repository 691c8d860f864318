#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "launch.hpp"

// Counts and shapes as people type them. Each function throws InputError for anything else.
namespace launchlab::model {

// 1000000, 1e6, 2.5e3, 2^20, 2**20, 2^22-1, 1_000_000 or 1,000,000; below 2^128.
Wide parse_wide_count(std::string_view text);

// The same, below 2^64.
std::uint64_t parse_count(std::string_view text);

// One to three counts: 2,3,1 or 2x3 or (2, 3) or 256.
std::vector<std::uint64_t> parse_extents(std::string_view text);

// The same, with 1 for each extent left out.
Dim3 parse_shape(std::string_view text);

}  // namespace launchlab::model
