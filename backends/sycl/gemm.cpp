#include "kernels/gemm.hpp"

#include "kernels/gemm_cpu.hpp"
#include "kernels/gemm_gpu.hpp"
#include "sycl/launch.hpp"

namespace launchlab::sycl_kernels::gemm {
namespace {

using kernels::Gemm;

// begin: idiomatic
template <class T>
void idiomatic(Gemm<T> g) {
  queue().parallel_for(
      sycl::range<2>(g.m, g.n), LAUNCHLAB_LAMBDA(sycl::id<2> at) {
        const size_t i = at[0];
        const size_t j = at[1];
        T sum = 0;
        for (Index p = 0; p < g.k; ++p) sum += g.a[i * g.k + p] * g.b[p * g.n + j];
        g.c[i * g.n + j] = sum;
      });
}
// end: idiomatic

// begin: tuned
// On a GPU each work-item keeps many sums in registers, fed through two slabs of local memory.
// kernels/gemm_tile_thread.hpp has the loops.
template <class T>
struct Groups {
  template <class Thread>
  static void launch(const kernels::GemmGrid<T>& grid) {
    queue().submit([&](sycl::handler& handler) {
      const sycl::local_accessor<typename Thread::Shared> local(1, handler);
      handler.parallel_for<Bounds<Thread, Thread::threads, Thread::resident * Thread::threads>>(
          groups_of(grid.blocks(), Thread::threads), LAUNCHLAB_LAMBDA(Item item) {
            Thread me(grid, item.get_group(0), item.get_local_id(0));
            me.multiply(local[0], [&] { sycl::group_barrier(item.get_group()); });
          });
    });
  }
  static auto array(Index count) { return owned(sycl::malloc_device<T>(count, queue())); }
};

// kernels/gemm_gpu.hpp chooses the tile, and splits long sums if there are few.
template <class T>
Call on_a_gpu(Gemm<T> g) {
  return kernels::prepare_product<Groups<T>>(g, static_cast<int>(compute_units()));
}

// On a CPU there is a work-item for each thread, with room for a block of B that stays in its
// cache. kernels/gemm_cpu.hpp shares out the work, and gemm_cpu_block.hpp has the loops.
template <class T>
Call on_a_cpu(Gemm<T> g) {
  using Block = kernels::PackedBlock<T>;
  const kernels::GemmShares<T> shares(g, compute_units());
  return [shares, room = owned(sycl::malloc_device<Block>(shares.parts(), queue())),
          layers = owned(sycl::malloc_device<T>(shares.spare_size() + 1, queue()))] {
    Block* blocks = room.get();
    T* spare = layers.get();
    const auto made = queue().parallel_for(groups_of(shares.parts(), 1), [=](Item item) {
      shares.multiply(global_id(item), blocks[global_id(item)], spare);
    });
    if (shares.spare_size() > 0) queue().single_task(made, [=] { shares.add_layers(spare); });
  };
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  std::vector<Variant> all{{.name = "idiomatic",
                            .lesson = "A 2-D range: a dot product for each work-item",
                            .run = idiomatic<T>,
                            .twin = "naive"}};
  if constexpr (!on_gpu) {
    all.push_back({.name = "tuned",
                   .lesson = "A tile of C in vector registers, and a block of B in the cache",
                   .run = on_a_cpu<T>});
  }
  if constexpr (has_gpu_form) {
    all.push_back({.name = gpu_form,
                   .lesson = "A tile of sums in each work-item's registers, fed by local memory",
                   .run = on_a_gpu<T>});
  }
  return for_harness(all);
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::sycl_kernels::gemm
