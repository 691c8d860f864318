#include "kernels/spmv.hpp"

#include <omp.h>

#include <algorithm>
#include <vector>

#include "harness/variant.hpp"

namespace launchlab::openmp {
namespace {

using kernels::Cut;
using kernels::Spmv;

// begin: thread-per-row, dynamic
template <class T>
T sum_entries(const Spmv<T>& m, int first, int end) {
  double sum = 0;
  for (int e = first; e < end; ++e) sum += m.value[e] * m.x[m.column[e]];
  return static_cast<T>(sum);
}
// end: thread-per-row, dynamic

// begin: thread-per-row
template <class T>
void thread_per_row(Spmv<T> m) {
#pragma omp parallel for schedule(static) firstprivate(m)
  for (int row = 0; row < m.rows; ++row) {
    m.y[row] = sum_entries(m, m.row_start[row], m.row_start[row + 1]);
  }
}
// end: thread-per-row

// begin: dynamic
template <class T>
void dynamic(Spmv<T> m, Parameters chosen) {
  const Index chunk = chosen.chunk;
#pragma omp parallel for schedule(dynamic, chunk) firstprivate(m)
  for (int row = 0; row < m.rows; ++row) {
    m.y[row] = sum_entries(m, m.row_start[row], m.row_start[row + 1]);
  }
}
// end: dynamic

// begin: tuned
// Four entries a turn: with one, a CPU waits on the loop's branch and not on memory.
template <class T>
inline T sum_by_fours(const Spmv<T>& m, Index e, Index end) {
  const auto term = [&](Index i) { return m.value[i] * m.x[m.column[i]]; };
  double sum = 0;
  for (; e + 4 <= end; e += 4) sum += (term(e) + term(e + 1)) + (term(e + 2) + term(e + 3));
  for (; e < end; ++e) sum += term(e);
  return static_cast<T>(sum);
}

// Threads take even parts of the matrix. A part that stops within a row leaves a carry.
template <class T>
Call tuned(Spmv<T> m) {
  constexpr Index steps = 4096;
  const auto parts = static_cast<std::size_t>(divide_up(Index{m.rows} + m.entries, steps));
  std::vector<Cut> cuts(parts + 1);
#pragma omp parallel for schedule(static)
  for (std::size_t part = 0; part <= parts; ++part) {
    cuts[part] = cut_after(static_cast<Index>(part) * steps, m);
  }
  const int chunk =
      static_cast<int>(std::clamp<std::size_t>(parts / 8 / omp_get_max_threads(), 1, 16));
  return [=, carries = std::vector<T>(parts)]() mutable {
#pragma omp parallel for schedule(dynamic, chunk)
    for (std::size_t part = 0; part < parts; ++part) {
      const Cut to = cuts[part + 1];
      int first = cuts[part].entry;
      for (int row = cuts[part].row; row < to.row; first = m.row_start[++row]) {
        m.y[row] = sum_by_fours(m, first, m.row_start[row + 1]);
      }
      carries[part] = sum_by_fours(m, first, to.entry);
    }
    for (std::size_t part = 1; part < parts; ++part) m.y[cuts[part].row] += carries[part - 1];
  };
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "thread-per-row",
       .lesson = "Equal numbers of rows, which may be unequal work",
       .run = thread_per_row<T>},
      {.name = "dynamic",
       .lesson = "Idle threads take more rows",
       .run = dynamic<T>,
       .parameters = {{"chunk", 256}}},
      {.name = "tuned",
       .lesson = "Even parts of the non-zeros, whatever rows those fall in",
       .run = tuned<T>},
  };
}

const VariantRegistration floats("openmp", variants<float>());
const VariantRegistration doubles("openmp", variants<double>());

}  // namespace
}  // namespace launchlab::openmp
