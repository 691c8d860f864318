#include "launch.hpp"

#include <algorithm>

#include "error.hpp"

namespace launchlab::model {
namespace {

void check_extent(const std::string& name, std::uint64_t value, std::uint64_t limit,
                  const char* mend) {
  if (value == 0) {
    throw InputError(name +
                     " is 0, and it must be at least 1. If it came from a division, round up: "
                     "(n + threads - 1) / threads.");
  }
  if (value > limit) {
    throw InputError(name + " is " + std::to_string(value) + ", and the limit is " +
                     std::to_string(limit) + ". " + mend);
  }
}

void check_shape(const std::string& name, Dim3 shape, Dim3 limit, const char* mend) {
  check_extent(name + ".x", shape.x, limit.x, mend);
  check_extent(name + ".y", shape.y, limit.y, mend);
  check_extent(name + ".z", shape.z, limit.z, mend);
}

}  // namespace

std::string to_string(Wide value) {
  std::string digits;
  do {
    digits += static_cast<char>('0' + static_cast<int>(value % 10));
    value /= 10;
  } while (value != 0);
  std::reverse(digits.begin(), digits.end());
  return digits;
}

std::string to_string(const Dim3& shape) {
  return "(" + std::to_string(shape.x) + ", " + std::to_string(shape.y) + ", " +
         std::to_string(shape.z) + ")";
}

Launch::Launch(Dim3 blocks, Dim3 threads) : blocks_(blocks), threads_(threads) {
  check_shape("gridDim", blocks, max_grid,
              "Use another dimension too, or give each thread several tasks.");
  check_shape("blockDim", threads, max_block, "Use smaller blocks, and more of them.");
  if (block_size() > max_block_threads) {
    throw InputError("blockDim " + to_string(threads) + " makes " + std::to_string(block_size()) +
                     " threads in a block, and the limit is " + std::to_string(max_block_threads) +
                     ". Use smaller blocks, and more of them.");
  }
}

Launch covering_launch(std::uint64_t tasks, Dim3 threads) {
  const std::uint64_t block_size = Launch({}, threads).block_size();
  const std::uint64_t needed = std::max<std::uint64_t>(1, divide_up(tasks, block_size));
  const std::uint64_t z = divide_up(needed, max_grid.x * max_grid.y);
  if (z > max_grid.z) {
    throw InputError(
        "no grid has the " + std::to_string(needed) +
        " blocks that would give each task a thread. Use larger blocks, or give --blocks a shape.");
  }
  const std::uint64_t y = divide_up(divide_up(needed, z), max_grid.x);
  return {{divide_up(needed, y * z), y, z}, threads};
}

}  // namespace launchlab::model
