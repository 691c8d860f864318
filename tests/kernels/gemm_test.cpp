// The tuned matrix products' ways of sharing out a shape, on made-up devices of many sizes.
#include <gmock/gmock.h>

#include <barrier>
#include <memory>
#include <random>
#include <set>
#include <thread>
#include <typeindex>
#include <vector>

#include "kernels/gemm_cpu.hpp"
#include "kernels/gemm_gpu.hpp"

namespace launchlab::kernels {
namespace {

// Small whole numbers, whose sums are exact in any order.
template <class T>
struct Matrices {
  Matrices(Index m, Index n, Index k, std::mt19937& random)
      : a(m * k), b(k * n), c(m * n, NAN), g{m, n, k, a.data(), b.data(), c.data()} {
    for (T& value : a) value = static_cast<T>(random() % 7) - 3;
    for (T& value : b) value = static_cast<T>(random() % 7) - 3;
  }

  bool is_right() const {
    for (Index e = 0; e < g.m * g.n; ++e) {
      T sum = 0;
      for (Index p = 0; p < g.k; ++p) sum += a[e / g.n * g.k + p] * b[p * g.n + e % g.n];
      if (c[e] != sum) return false;
    }
    return true;
  }

  std::vector<T> a, b, c;
  Gemm<T> g;
};

// Each power of two is as likely as the next.
Index some_length(std::mt19937& random, unsigned bits) {
  return static_cast<Index>(random() % (2U << random() % bits));
}

template <class T>
class Product : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Product, Reals);

TYPED_TEST(Product, IsRightOnAnyNumberOfCpuThreads) {
  using T = TypeParam;
  std::mt19937 random(25);
  const auto block = std::make_unique<PackedBlock<T>>();
  int split = 0;
  for (int round = 0; round < 400; ++round) {
    const bool deep = round % 4 == 0;
    const Index m = some_length(random, deep ? 3 : 7);
    const Index n = some_length(random, deep ? 5 : 9);
    const Matrices<T> given(m, n, some_length(random, deep ? 15 : 9), random);
    const Index threads = 1 + some_length(random, 6);
    const GemmShares<T> shares(given.g, threads);
    ASSERT_LE(shares.parts(), threads);
    std::vector<T> spare(shares.spare_size(), NAN);
    for (Index part = 0; part < shares.parts(); ++part) shares.multiply(part, *block, spare.data());
    shares.add_layers(spare.data());
    ASSERT_TRUE(given.is_right()) << m << "x" << n << "x" << given.g.k << " on " << threads;
    split += spare.empty() ? 0 : 1;
  }
  EXPECT_GT(split, 0);
}

// Runs one block at a time, on a real thread for each of its own.
template <class T>
struct MadeUpGpu {
  template <class Thread>
  static void launch(const GemmGrid<T>& grid) {
    used.insert(typeid(Thread));
    const auto shared = std::make_unique<typename Thread::Shared>();
    std::barrier meeting(Thread::threads);
    std::vector<std::jthread> threads;
    threads.reserve(Thread::threads);
    for (unsigned thread = 0; thread < Thread::threads; ++thread) {
      threads.emplace_back([&, thread] {
        for (unsigned block = 0; block < grid.blocks(); ++block) {
          Thread(grid, block, thread).multiply(*shared, [&] { meeting.arrive_and_wait(); });
          meeting.arrive_and_wait();
        }
      });
    }
  }

  static std::shared_ptr<T[]> array(Index count) {
    ++splits;
    return std::make_shared<T[]>(count, NAN);
  }

  static inline std::set<std::type_index> used;
  static inline int splits = 0;
};

TYPED_TEST(Product, IsRightInEachKindOfGpuThread) {
  using T = TypeParam;
  std::mt19937 random(25);
  const auto expect_right = [&](Index m, Index n, Index k, int multiprocessors) {
    const Matrices<T> given(m, n, k, random);
    prepare_product<MadeUpGpu<T>>(given.g, multiprocessors)();
    EXPECT_TRUE(given.is_right()) << m << "x" << n << "x" << k << " on " << multiprocessors;
  };
  // On one multiprocessor, a shape that is just short of whole tiles has that tiling.
  for (const Tiling& tile : tilings<T>()) {
    for (const Index odd : {0, 1}) {
      expect_right(3 * tile.rows - 1, 3 * tile.columns - 4 + odd, tile.rows < 64 ? 8 : 100, 1);
      expect_right(tile.rows - 1, tile.columns - 4 + odd, 4 * tile.depth + 4, 1);
    }
  }
  for (int round = 0; round < 30; ++round) {
    const Index thin = some_length(random, 3);
    const Index other = some_length(random, 8);
    const Index k = some_length(random, round % 3 == 0 ? 13 : 7);
    expect_right(round % 2 == 0 ? thin : other, round % 2 == 0 ? other : thin, k, 1 + round % 5);
  }
  expect_right(1, 1, 20'001, 4);
  expect_right(30, 31, 1001, 8);
  EXPECT_EQ(MadeUpGpu<T>::used.size(), 2 * tilings<T>().size() + 2);
  EXPECT_GE(MadeUpGpu<T>::splits, 2);
}

}  // namespace
}  // namespace launchlab::kernels
