#pragma once

#include <cstddef>
#include <functional>

#include "kernels/index.hpp"
#include "measure/device.hpp"

namespace launchlab::kernels {

// Elements on a device, with guard cells at both ends.
class Buffer {
 public:
  // Gets the elements from `first` up to `last`, which start at `host`. Runs on many threads.
  using Visitor = std::function<void(std::byte* host, Index first, Index last)>;

  Buffer(measure::Device& device, Index count, std::size_t element_bytes);
  ~Buffer();
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  std::byte* start() const { return memory_ + front_; }
  std::size_t bytes() const { return static_cast<std::size_t>(count_) * element_bytes_; }

  // Sets the elements, and the guards. On a CPU each thread writes one contiguous share, which puts
  // the pages beside the threads that will use them.
  void write(const Visitor& visitor);
  void read(const Visitor& visitor) const;

  // "before the start" or "past the end" if a guard was written; null if none was.
  const char* breach() const;

 private:
  void visit(const Visitor& visitor, bool writes) const;

  measure::Device& device_;
  Index count_;
  std::size_t element_bytes_;
  std::size_t front_;
  std::byte guard_;
  std::byte* memory_;
};

}  // namespace launchlab::kernels
