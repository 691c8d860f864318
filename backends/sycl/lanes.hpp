#pragma once

#include <cstring>

#include "harness/index.hpp"
#include "sycl/implementation.hpp"

// DPC++ vectorises across work-items, and GCC along loops. So the kernels that are tuned for a CPU
// spell their vectors out, which suits both.
namespace launchlab::sycl_kernels {
namespace {

// A vector is a cache line.
template <class T>
constexpr int lanes = 64 / sizeof(T);

template <class T>
using Vector = sycl::vec<T, lanes<T>>;

// Neither needs an aligned address.
template <class T>
Vector<T> load(const T* from) {
  Vector<T> values;
  if constexpr (vectors_by_memcpy) {
    std::memcpy(static_cast<void*>(&values), from, sizeof values);
  } else {
    values.load(0, from);
  }
  return values;
}

template <class T>
void store(T* to, const Vector<T>& values) {
  if constexpr (vectors_by_memcpy) {
    std::memcpy(to, &values, sizeof values);
  } else {
    values.store(0, to);
  }
}

template <class T>
void copy(T* to, const T* from, Index count) {
  Index i = 0;
  if constexpr (vectors_by_memcpy) {
    for (; i + lanes<T> <= count; i += lanes<T>) store(to + i, load(from + i));
  }
  for (; i < count; ++i) to[i] = from[i];  // GCC vectorises this by itself
}

}  // namespace
}  // namespace launchlab::sycl_kernels
