#include "kernels/gemm.hpp"

#include <omp.h>

#include <algorithm>
#include <memory>

#include "harness/variant.hpp"
#include "kernels/gemm_cpu.hpp"

namespace launchlab::openmp {
namespace {

using kernels::Gemm;

// begin: naive
template <class T>
void naive(Gemm<T> g) {
#pragma omp parallel for collapse(2) schedule(static) firstprivate(g)
  for (Index i = 0; i < g.m; ++i) {
    for (Index j = 0; j < g.n; ++j) {
      T sum = 0;
      for (Index p = 0; p < g.k; ++p) sum += g.a[i * g.k + p] * g.b[p * g.n + j];
      g.c[i * g.n + j] = sum;
    }
  }
}
// end: naive

// begin: reordered
template <class T>
void reordered(Gemm<T> g) {
#pragma omp parallel for schedule(static) firstprivate(g)
  for (Index i = 0; i < g.m; ++i) {
    T* row = g.c + i * g.n;
    std::fill_n(row, g.n, 0);
    for (Index p = 0; p < g.k; ++p) {
      const T a = g.a[i * g.k + p];
#pragma omp simd
      for (Index j = 0; j < g.n; ++j) row[j] += a * g.b[p * g.n + j];
    }
  }
}
// end: reordered

// begin: tuned
// kernels/gemm_cpu.hpp shares out the work, and gemm_cpu_block.hpp has the loops. Each part has
// room for a block of B.
template <class T>
Call tuned(Gemm<T> g, Parameters chosen) {
  using Block = kernels::PackedBlock<T>;
  const kernels::GemmShares<T> shares(g, chosen.blocks);
  const std::shared_ptr<Block[]> blocks(new Block[shares.parts()]);
  return [=, spare = std::vector<T>(shares.spare_size())]() mutable {
#pragma omp parallel for schedule(static) if (shares.parts() > 1)
    for (Index part = 0; part < shares.parts(); ++part)
      shares.multiply(part, blocks[part], spare.data());
    shares.add_layers(spare.data());
  };
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "naive",
       .lesson = "A dot product for each element, which walks down a column of B",
       .run = naive<T>},
      {.name = "reordered",
       .lesson = "With the inner loops swapped, B is read along its rows, in vectors",
       .run = reordered<T>},
      {.name = "tuned",
       .lesson = "A tile of C in vector registers, and a block of B in the cache",
       .run = tuned<T>,
       .parameters = {{"blocks", Parameters::filling}}},
  };
}

const VariantRegistration floats("openmp", variants<float>());
const VariantRegistration doubles("openmp", variants<double>());

}  // namespace
}  // namespace launchlab::openmp
