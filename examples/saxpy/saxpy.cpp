// A grid-stride SAXPY through the layer, checked against the model's word on who does which task.
#include <cstddef>
#include <exception>
#include <iostream>

#include <launchlab/model/mapping.hpp>
#include <launchlab/portable/portable.hpp>

namespace model = launchlab::model;
namespace portable = launchlab::portable;

constexpr std::size_t n = 1000;
constexpr std::size_t blocks = 4;
constexpr std::size_t threads = 64;

std::size_t count_mistakes() {
  const Kokkos::View<float*> x("x", n);
  const Kokkos::View<float*> y("y", n);
  const Kokkos::View<std::size_t*> owner("owner", n);

  portable::queue<> queue;
  queue.parallel_for(
      portable::range(n), KOKKOS_LAMBDA(std::size_t i) { x(i) = y(i) = static_cast<float>(i); });
  // begin: launch
  queue.parallel_for(
      portable::nd_range<1>(blocks * threads, threads), KOKKOS_LAMBDA(portable::nd_item<1> item) {
        const std::size_t k = item.get_global_id(0);
        for (std::size_t i = k; i < n; i += item.get_global_range(0)) {
          y(i) += 2 * x(i);
          owner(i) = k;
        }
      });
  queue.wait();
  // end: launch

  const auto y_here = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y);
  const auto owner_here = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), owner);
  const model::Mapping mapping(model::Launch({blocks}, {threads}), n,
                               model::Distribution::grid_stride);
  std::size_t mistakes = 0;
  for (std::size_t i = 0; i < n; ++i) {
    if (y_here(i) != static_cast<float>(3 * i) || owner_here(i) != mapping.owner_of(i)->k)
      ++mistakes;
  }
  return mistakes;
}

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::size_t mistakes = count_mistakes();
  std::cout << n << " tasks on " << Kokkos::DefaultExecutionSpace::name() << ", " << mistakes
            << " mistakes\n";
  return mistakes == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
