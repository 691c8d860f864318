#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef __CUDACC__
#define COURSE_FUNCTION __host__ __device__
#else
#define COURSE_FUNCTION
#endif

// Arrays that log who touches each element. A race or a serial loop often gives the right numbers,
// so the checker judges the log as well as the result.
namespace course {

struct Access {
  std::int64_t row;
  std::int64_t column;
  std::int64_t thread;
  int array;
};

// One entry an access, in the order in which they happened. Accesses past the capacity only count.
struct Log {
  static constexpr std::size_t capacity = std::size_t{1} << 21;

  unsigned long long count;
  Access entries[capacity];
};

// An array in the device's memory, row by row. A vector has one column.
struct Watch {
  static constexpr std::int64_t running_thread = -1;

  void* data;
  std::int64_t rows;
  std::int64_t columns;
  Log* log;
  int id;
  bool slow = false;  // holds a thread up now and then, so that a missing barrier shows
  std::int64_t thread = running_thread;  // whom to log

  COURSE_FUNCTION bool holds(std::int64_t row, std::int64_t column) const {
    return row >= 0 && row < rows && column >= 0 && column < columns;
  }
};

// False, with nothing logged, outside a kernel.
bool log_on_host(const Watch& watch, Access access, bool stall);

// Logs an access, and returns the element's number, or -1 if it must not be touched.
COURSE_FUNCTION inline std::int64_t touch(const Watch& watch, std::int64_t row,
                                          std::int64_t column) {
  const std::int64_t element = watch.holds(row, column) ? row * watch.columns + column : -1;
  const bool stall = watch.slow && element % 509 == 508;
  Access access{row, column, watch.thread, watch.id};
#ifdef __CUDA_ARCH__
  for (const long long start = clock64(); stall && clock64() - start < 200'000;) {
  }
  if (access.thread == Watch::running_thread) {
    const std::int64_t block =
        blockIdx.x + gridDim.x * (blockIdx.y + std::int64_t{gridDim.y} * blockIdx.z);
    access.thread =
        threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * (threadIdx.z + blockDim.z * block));
  }
  const unsigned long long ticket = atomicAdd(&watch.log->count, 1ULL);
  if (ticket < Log::capacity) watch.log->entries[ticket] = access;
  return element;
#else
  return log_on_host(watch, access, stall) ? element : -1;
#endif
}

// Where a refused access lands, so that it earns a hint instead of a crash.
template <class T>
COURSE_FUNCTION T& spare_element() {
  static T spare;
  return spare;
}

template <class T, int Rank>
class Watched {
 public:
  COURSE_FUNCTION Watched(const Watch& watch) : watch_(watch) {}

  COURSE_FUNCTION T& operator()(std::int64_t i) const {
    static_assert(Rank == 1, "a Matrix takes two indices: (row, column)");
    return at(touch(watch_, i, 0));
  }
  COURSE_FUNCTION T& operator()(std::int64_t row, std::int64_t column) const {
    static_assert(Rank == 2, "an Array takes one index");
    return at(touch(watch_, row, column));
  }

  COURSE_FUNCTION std::size_t extent(int d) const { return d == 0 ? watch_.rows : watch_.columns; }
  COURSE_FUNCTION int extent_int(int d) const { return static_cast<int>(extent(d)); }
  COURSE_FUNCTION std::size_t size() const { return extent(0) * extent(1); }

 private:
  COURSE_FUNCTION T& at(std::int64_t element) const {
    return element < 0 ? spare_element<std::remove_const_t<T>>()
                       : static_cast<T*>(watch_.data)[element];
  }

  Watch watch_;
};

// do_task(t) carries out task t.
class Tasks {
 public:
  COURSE_FUNCTION Tasks(const Watch& watch) : watch_(watch) {}
  COURSE_FUNCTION void operator()(std::int64_t task) const { touch(watch_, task, 0); }

 private:
  Watch watch_;
};

// What CUDA tells a thread about itself, 32 bits wide as in CUDA.
struct Thread {
  struct Triple {
    unsigned x, y, z;
  };
  Triple threadIdx, blockIdx, blockDim, gridDim;
};

}  // namespace course
