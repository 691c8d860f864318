#include "kernels/gemm.hpp"

#include <memory>
#include <type_traits>

#include "kokkos/policies.hpp"

#ifdef LAUNCHLAB_ON_CUDA
#include "cuda/gemm_tensor_launch.hpp"
#include "kernels/gemm_gpu.hpp"
#else
#include "kernels/gemm_cpu.hpp"
#endif

namespace launchlab::kokkos {
namespace {

using kernels::Gemm;

// begin: idiomatic
// A default View runs down its columns on a GPU, and so sees each of these arrays transposed. The
// transpose of A B is the transpose of B times that of A.
template <class T>
void idiomatic(Gemm<T> given) {
  const Gemm<T> g = per_space({given.n, given.m, given.k, given.b, given.a, given.c}, given);
  const Kokkos::View<const T**, Space> a(g.a, g.m, g.k);
  const Kokkos::View<const T**, Space> b(g.b, g.k, g.n);
  const Kokkos::View<T**, Space> c(g.c, g.m, g.n);
  Kokkos::parallel_for(
      label(), MDRange<Kokkos::Rank<2>>(space(), {0, 0}, {g.m, g.n}),
      KOKKOS_LAMBDA(Index i, Index j) {
        T sum = 0;
        for (Index p = 0; p < g.k; ++p) sum += a(i, p) * b(p, j);
        c(i, j) = sum;
      });
}
// end: idiomatic

// begin: tiles-4.7, tiles-5.2
// For a GPU, whose default Views see the arrays transposed.
template <class T>
void retiled(Gemm<T> g, Parameters chosen) {
  require_tile(chosen.tile_x, chosen.tile_y);
  const auto a = default_view<const T**>(g.b, g.n, g.k);
  const auto b = default_view<const T**>(g.a, g.k, g.m);
  const auto c = default_view<T**>(g.c, g.n, g.m);
  const MDRange<Kokkos::Rank<2>> tiles(space(), {0, 0}, {g.n, g.m}, {chosen.tile_x, chosen.tile_y});
  Kokkos::parallel_for(
      label(), tiles, KOKKOS_LAMBDA(Index i, Index j) {
        T sum = 0;
        for (Index p = 0; p < g.k; ++p) sum += a(i, p) * b(p, j);
        c(i, j) = sum;
      });
}
// end: tiles-4.7, tiles-5.2

#ifdef LAUNCHLAB_ON_CUDA
// begin: tensor-cores, tuned
// AN ESCAPE TO CUDA: this is not portable. A Kokkos policy gives each thread work of its own, and
// has no word for a matrix that a warp's lanes hold between them, or for a copy that goes on while
// they compute. So the kernel is raw CUDA's. It runs on the execution space's stream, which keeps
// it in order with the Kokkos kernels before and after, with no fence. Other devices need another.
Call escape_to_cuda(Gemm<double> g, Parameters chosen) {
  return cuda::tensor::prepare_product(g, chosen, space().cuda_stream());
}
// end: tensor-cores, tuned
#endif

// begin: tuned
#ifdef LAUNCHLAB_ON_CUDA
// Each thread keeps many sums in registers. kernels/gemm_tile_thread.hpp has the loops.
template <class T>
struct League {
  template <class Thread>
  static void launch(const kernels::GemmGrid<T>& grid) {
    using Shared = typename Thread::Shared;
    using Bounds = Resident<Thread::resident * Thread::threads, Thread::threads>;
    const auto policy = teams<Bounds>(grid.blocks(), Thread::threads);
    Kokkos::parallel_for(
        label(), with_scratch(policy, sizeof(Shared)), KOKKOS_LAMBDA(const Team& team) {
          Thread me(grid, team.league_rank(), team.team_rank());
          me.multiply(*scratch_of<Shared>(team, sizeof(Shared)), [&] { team.team_barrier(); });
        });
  }

  static std::shared_ptr<T> array(Index count) {
    const Kokkos::View<T*, Space> view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "parts"),
                                       count);
    return {view.data(), [view](T* /*held*/) {}};
  }
};

// kernels/gemm_gpu.hpp chooses the tile, and splits long sums if there are few.
template <class T>
Call tuned_for_gpu(Gemm<T> g) {
  if constexpr (std::is_same_v<T, double>) {
    if (cuda::tensor::suits(g)) return escape_to_cuda(g, {});
  }
  return kernels::prepare_product<League<T>>(g, space().cuda_device_prop().multiProcessorCount);
}
#else
// kernels/gemm_cpu.hpp shares out the work, and gemm_cpu_block.hpp has the loops. Each part has
// room for a block of B. Team scratch would do for that, but teams take longer to start.
template <class T>
Call tuned_for_cpu(Gemm<T> g, Parameters chosen) {
  const kernels::GemmShares<T> shares(g, chosen.blocks);
  using Block = kernels::PackedBlock<T>;
  const std::shared_ptr<Block[]> blocks(new Block[shares.parts()]);
  const Kokkos::View<T*, Space> spare("spare", shares.spare_size());
  return [=] {
    const auto multiply = [&](Index part) { shares.multiply(part, blocks[part], spare.data()); };
    if (shares.parts() == 1) return multiply(0);
    Kokkos::parallel_for(label(), Range<>(space(), 0, shares.parts()), multiply);
    space().fence();
    shares.add_layers(spare.data());
  };
}
#endif
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "Default Views and an MDRangePolicy: a dot product for each element",
       .run = idiomatic<T>,
       .twin = "naive"},
#ifdef LAUNCHLAB_ON_CUDA
      with_other_tiles(retiled<T>, other_tile_2d),
      {.name = "tuned",
       .lesson = "A tile of sums in each thread's registers; for doubles, the escape to CUDA",
       .run = tuned_for_gpu<T>},
#else
      {.name = "tuned",
       .lesson = "A tile of C in vector registers, and a block of B in the cache",
       .run = tuned_for_cpu<T>,
       .parameters = {{"blocks", Parameters::filling}}},
#endif
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());
#ifdef LAUNCHLAB_ON_CUDA
const VariantRegistration escape(
    backend, {{.name = "tensor-cores",
               .lesson = "Doubles only: an escape to CUDA, since Kokkos cannot name tensor cores",
               .run = escape_to_cuda,
               .parameters = cuda::tensor::parameters()}});
#endif

}  // namespace
}  // namespace launchlab::kokkos
