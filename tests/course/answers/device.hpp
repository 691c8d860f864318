// Answers to exercise 6 that differ in whether their code could run on a GPU.
// pass mathematics
// pass constexpr_library
// pass prints_and_asserts
// pass only_on_host
// pass marked_helper
// pass own_views
// pass mirror_on_host
// pass host_loop
// pass names_default_space
// fail cout: a stream such as std::cout (line @)
// fail fprintf: calls fprintf (line @), which is only for the host. Print with Kokkos::printf
// fail vector: uses std::vector (line @)
// fail string: uses std::string (line @)
// fail sort: uses std::sort (line @)
// fail copy: uses std::copy (line @)
// fail function: uses std::function (line @)
// fail engine: uses std::linear_congruential_engine (line @)
// fail rand: calls rand (line @)
// fail throws: throws or catches an exception (line @)
// fail allocates: uses new or delete (line @)
// fail thread_number: uses OpenMP (line @)
// fail fence: calls Kokkos::fence (line @)
// fail launches: launches another kernel (line @)
// fail makes_view: allocates a View
// fail mirror: indexes a mirror, or another View in HostSpace (line @)
// fail copied_mirror: indexes a mirror, or another View in HostSpace (line @)
// fail host_view: indexes a mirror, or another View in HostSpace (line @)
// fail helper_exits: calls exit (line
// fail unmarked_helper: a kernel calls unmarked (line
// fail openmp: an execution space of the CPU's
// fail serial: an execution space of the CPU's
// fail host_alias: an execution space of the CPU's
// fail space_of_memory: an execution space of the CPU's
// fail host_instance: an execution space of the CPU's
// fail host_range: an execution space of the CPU's
#include <omp.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "../tests/course/answers/slip.hpp"
#include "course.hpp"

using Host = Kokkos::DefaultHostExecutionSpace;

inline float unmarked(float x) { return x; }
KOKKOS_INLINE_FUNCTION float marked(float x) { return std::fabs(x); }
KOKKOS_INLINE_FUNCTION void helper_that_exits() { std::exit(1); }

KOKKOS_INLINE_FUNCTION double mathematics(float x, int n) {
  return Kokkos::sqrt(x) + std::sqrt(x) + std::pow(x, n) + std::exp(1.0 * n) + sinf(x) +
         std::hypot(x, x, x) + std::ldexp(x, n) + std::fma(x, 2, 3) + std::abs(n) +
         std::abs(int64_t{n}) + std::isnan(x) + std::lround(x) + std::copysign(1.0, n) +
         Kokkos::abs(Kokkos::complex<float>(x, 1));
}

KOKKOS_INLINE_FUNCTION float constexpr_library(float* p, int n) noexcept {
  std::array<float, 4> a{};
  std::fill(a.begin(), a.end(), *p);
  std::swap(a[0], a.at(n));
  const std::optional<int> some = n;
  const auto [b, c] = std::tuple(n, *p);
  return std::min(*p, c) + std::max({1, b, some.value()}) + std::clamp(n, 0, 1) +
         std::numeric_limits<float>::max() + std::accumulate(a.begin(), a.end(), 0.0F) +
         *std::upper_bound(p, p + n, c) + std::popcount(1U * n) + std::span(a).back() +
         std::make_pair(n, c).second + std::gcd(n, 6) + std::plus<>()(n, n);
}

KOKKOS_INLINE_FUNCTION void prints_and_asserts(float* p, int n) {
  printf("here\n");
  Kokkos::printf("%d\n", n);
  assert(n > 0);
  KOKKOS_ASSERT(n > 0);
  std::memcpy(p, &n, n);
  Kokkos::abort("no");
}

KOKKOS_INLINE_FUNCTION float own_views(float* p, const Kokkos::View<float*>& given) {
  float local[4] = {};
  const Kokkos::View<float*, Kokkos::MemoryUnmanaged> of_array(local, 4), of_pointer(p, 1);
  const auto part = Kokkos::subview(given, Kokkos::make_pair(0, 1));
  return of_array(0) + of_pointer(0) + part(0);
}

// A right answer, which also calls `extra` in a branch that no thread takes.
struct Product {
  Array<const int> row_start, column;
  Array<const float> value, x;
  Array<float> y;

  template <class Policy, class Extra>
  void launch(const Policy& policy, const Extra& extra) const {
    Kokkos::parallel_for(
        policy, KOKKOS_CLASS_LAMBDA(const Team& team) {
          const int r = team.league_rank();
          float sum = 0;
          Kokkos::parallel_reduce(
              Kokkos::TeamThreadRange(team, row_start(r), row_start(r + 1)),
              [&](int j, float& partial) {
                if (j < 0) extra(&partial, j);
                partial += value(j) * x(column(j));
              },
              sum);
          Kokkos::single(Kokkos::PerTeam(team), [&] { y(r) = sum; });
        });
  }
};

#define WITH(NAME, ...)                                                                       \
  if (IS(NAME)) {                                                                             \
    product.launch(policy, KOKKOS_LAMBDA([[maybe_unused]] float* p, int n) { __VA_ARGS__; }); \
  }
#define ON(NAME, ...) \
  if (IS(NAME)) product.launch(__VA_ARGS__, KOKKOS_LAMBDA(float*, int){})

inline void answer(Array<const int> row_start, Array<const int> column, Array<const float> value,
                   Array<const float> x, Array<float> y, int team_size) {
  const unsigned slip = chosen_slip();
  const Product product{row_start, column, value, x, y};
  const int rows = y.extent_int(0);
  const Kokkos::TeamPolicy<> policy(rows, team_size);

  // The host may use all of these.
  std::vector<int> order{rows, 1 + std::rand() % 9};
  std::sort(order.begin(), order.end());
  const Kokkos::View<float*, Kokkos::HostSpace> on_host("on_host", 2);
  const Kokkos::View<float*> on_device("on_device", 2);
  const auto mirror = Kokkos::create_mirror_view(on_device);
  mirror(0) = on_host(0);
  Kokkos::deep_copy(on_device, mirror);
  const auto copy = Kokkos::create_mirror_view_and_copy(Host(), on_device);
  if (rows < 0) throw std::runtime_error(std::to_string(rows));

  WITH(mathematics, *p = mathematics(*p, n));
  WITH(constexpr_library, *p = constexpr_library(p, n));
  WITH(prints_and_asserts, prints_and_asserts(p, n));
  WITH(only_on_host, KOKKOS_IF_ON_HOST((std::cout << n;)));
  WITH(mirror_on_host, *p = on_device(n) + mirror.extent(0));
  WITH(own_views, *p = own_views(p, on_device));
  WITH(marked_helper, *p = marked(n));

  WITH(cout, std::cout << "row " << n << std::endl);
  WITH(fprintf, std::fprintf(stderr, "here\n"));
  WITH(vector, std::vector<float> terms(n); *p = terms[0]);
  WITH(string, std::string name = "row"; *p = name[n]);
  WITH(sort, std::sort(p, p + n));
  WITH(copy, std::copy(p, p + n, p + n));
  WITH(function, std::function<int(int)> same = [](int i) { return i; }; *p = same(n));
  WITH(engine, std::minstd_rand engine(n); *p = engine());
  WITH(rand, *p = rand() % n);
  WITH(throws, throw std::out_of_range("row " + std::to_string(n)));
  WITH(allocates, delete[] new float[n]);
  WITH(thread_number, p[omp_get_thread_num()] = n);
  WITH(fence, Kokkos::fence());
  WITH(launches, Kokkos::parallel_for("inner", n, [=](int i) { p[i] = 0; }));
  WITH(makes_view, Kokkos::View<float*> terms("terms", n); *p = terms(0));
  WITH(mirror, *p = mirror(n));
  WITH(copied_mirror, *p = copy[n]);
  WITH(host_view, *p = on_host(n));
  WITH(helper_exits, helper_that_exits());
  WITH(unmarked_helper, *p = unmarked(n));

  ON(names_default_space, Kokkos::TeamPolicy<Kokkos::DefaultExecutionSpace>(rows, team_size));
  ON(openmp, Kokkos::TeamPolicy<Kokkos::OpenMP>(rows, team_size));
  ON(serial, Kokkos::TeamPolicy<Kokkos::Serial>(rows, team_size));
  ON(host_alias, Kokkos::TeamPolicy<Host>(rows, team_size));
  ON(space_of_memory, Kokkos::TeamPolicy<Kokkos::HostSpace::execution_space>(rows, team_size));
  ON(host_instance, Kokkos::TeamPolicy(Host(), rows, team_size));
  if (IS(host_loop)) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 2),
                         [&](int i) { on_host(i) = order[i] > 0; });
    product.launch(Kokkos::TeamPolicy<>(on_host(1) > 0 ? rows : 0, team_size),
                   KOKKOS_LAMBDA(float*, int){});
  }
  if (IS(host_range)) {
    Kokkos::parallel_for(Kokkos::RangePolicy(Host(), 0, rows), KOKKOS_LAMBDA(int r) { y(r) = 0; });
  }
}
