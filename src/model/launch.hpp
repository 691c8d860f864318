#pragma once

#include <cstdint>
#include <string>

namespace launchlab::model {

// A legal launch can hold nearly 2^73 threads, so thread counts and indices take 128 bits.
__extension__ using Wide = unsigned __int128;

std::string to_string(Wide value);

inline constexpr std::uint64_t warp_size = 32;
inline constexpr std::uint64_t max_block_threads = 1024;

// A shape or a position in CUDA's order: x is the fastest.
struct Dim3 {
  std::uint64_t x = 1;
  std::uint64_t y = 1;
  std::uint64_t z = 1;

  friend bool operator==(const Dim3&, const Dim3&) = default;
};

// "(2, 3, 1)"
std::string to_string(const Dim3& shape);

inline constexpr Dim3 max_grid{2'147'483'647, 65'535, 65'535};
inline constexpr Dim3 max_block{1024, 1024, 64};

// kernel<<<blocks, threads>>>, known to be within CUDA's limits.
class Launch {
 public:
  // Throws InputError, naming the limit, for a launch that CUDA would refuse.
  Launch(Dim3 blocks, Dim3 threads);

  const Dim3& blocks() const { return blocks_; }
  const Dim3& threads() const { return threads_; }
  std::uint64_t block_count() const { return blocks_.x * blocks_.y * blocks_.z; }
  std::uint64_t block_size() const { return threads_.x * threads_.y * threads_.z; }
  Wide total_threads() const { return Wide{block_count()} * block_size(); }

  friend bool operator==(const Launch&, const Launch&) = default;

 private:
  Dim3 blocks_;
  Dim3 threads_;
};

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) {
  return a / b + (a % b != 0 ? 1 : 0);
}

// The launch of `--blocks auto`: the fewest blocks that give each task a thread. They run along x,
// and spill into y and z only past gridDim.x's limit.
Launch covering_launch(std::uint64_t tasks, Dim3 threads);

}  // namespace launchlab::model
