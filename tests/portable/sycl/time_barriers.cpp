// What a barrier costs a work-item on a CPU, with the layer or with DPC++. scripts/time-barriers
// runs it.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <limits>
#include <stdexcept>

#ifdef LAUNCHLAB_ON_DPCPP
#include <sycl/sycl.hpp>
#else
#define LAUNCHLAB_SYCL_ON_HOST
#include <launchlab/portable/sycl.hpp>
namespace sycl = launchlab::sycl;
#endif

namespace {

constexpr std::size_t items = 1 << 20;
constexpr std::size_t group_size = 256;

// Each item takes its neighbour's value, once for each barrier. The two halves of local memory take
// turns, so that one barrier a step is enough.
void rotate(sycl::queue& queue, std::size_t barriers, unsigned* out) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<unsigned> local(2 * group_size, handler);
    handler.parallel_for(sycl::nd_range<1>(items, group_size), [=](sycl::nd_item<1> item) {
      const std::size_t k = item.get_local_id(0);
      auto value = static_cast<unsigned>(k);
      for (std::size_t step = 0; step < barriers; ++step) {
        const std::size_t half = step % 2 * group_size;
        local[half + k] = value;
        sycl::group_barrier(item.get_group());
        value = local[half + (k + 1) % group_size];
      }
      out[item.get_global_id(0)] = value;
    });
  });
  queue.wait_and_throw();
}

// The least time of several runs, in nanoseconds of one thread for one item.
double cost(sycl::queue& queue, std::size_t barriers, unsigned* out) {
  using Clock = std::chrono::steady_clock;
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 21; ++run) {
    const auto start = Clock::now();
    rotate(queue, barriers, out);
    least = std::min(least, std::chrono::duration<double, std::nano>(Clock::now() - start).count());
  }
  for (std::size_t i = 0; i < items; ++i) {
    if (out[i] != (i + barriers) % group_size) throw std::runtime_error("the answer is wrong");
  }
  return least * queue.get_device().get_info<sycl::info::device::max_compute_units>() / items;
}

}  // namespace

int main() try {
  sycl::queue queue(sycl::cpu_selector_v);
  unsigned* const out = sycl::malloc_shared<unsigned>(items, queue);
  const double none = cost(queue, 0, out);
  const double one = cost(queue, 1, out);
  const double many = cost(queue, 17, out);
  sycl::free(out, queue);
  std::printf("the first barrier %6.2f ns, each other %6.2f ns\n", one - none, (many - one) / 16);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
