#include "kernels/spmv.hpp"

#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Cut;
using kernels::Spmv;

// begin: idiomatic, dynamic
template <class T, class Policy>
void row_by_row(Spmv<T> m, const Policy& rows) {
  Kokkos::parallel_for(
      "spmv", rows, KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (int e = m.row_start[row]; e < m.row_start[row + 1]; ++e) {
          sum += m.value[e] * m.x[m.column[e]];
        }
        m.y[row] = static_cast<T>(sum);
      });
}
// end: idiomatic, dynamic

// begin: idiomatic
template <class T>
void idiomatic(Spmv<T> m, Knobs /*knobs*/) {
  row_by_row(m, Range<>(space(), 0, m.rows));
}
// end: idiomatic

// begin: dynamic
template <class T>
void dynamic(Spmv<T> m, Knobs knobs) {
  const Kokkos::ChunkSize chunk(static_cast<int>(knobs.chunk));
  row_by_row(m, Range<Kokkos::Schedule<Kokkos::Dynamic>>(space(), 0, m.rows, chunk));
}
// end: dynamic

// begin: team-per-row
template <class T>
void team_per_row(Spmv<T> m, Knobs knobs) {
  const Teams policy =
      teams(divide_up(m.rows, knobs.team_size), knobs.team_size, knobs.vector_length);
  Kokkos::parallel_for(
      "spmv", policy, KOKKOS_LAMBDA(const Team& team) {
        const Index row = Index{team.league_rank()} * team.team_size() + team.team_rank();
        if (row >= m.rows) return;
        double sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::ThreadVectorRange(team, Index{m.row_start[row]}, Index{m.row_start[row + 1]}),
            [&](Index e, double& part) { part += m.value[e] * m.x[m.column[e]]; }, sum);
        Kokkos::single(Kokkos::PerThread(team), [&] { m.y[row] = static_cast<T>(sum); });
      });
}
// end: team-per-row

// begin: tuned
// A GPU must load a part's entries side by side, so it stages their products in scratch memory.
// A CPU's thread reads them in order as it is.
constexpr bool staged = per_space(true, false);
constexpr int per_thread = per_space(7, 4096);  // steps of the walk
constexpr int group = 31;  // odd, so that threads summing groups use different banks

// Leaves the products of `count` entries in `products`, and each group's sum in `group_sums`.
template <class T>
KOKKOS_INLINE_FUNCTION void stage(const Team& team, const Spmv<T>& m, int first, int count,
                                  T* products, T* group_sums) {
  int column[per_thread];
  T value[per_thread];
  const auto place = [&](int k) { return team.team_rank() + k * team.team_size(); };
  for (int k = 0; k < per_thread; ++k) {
    column[k] = place(k) < count ? m.column[first + place(k)] : 0;
    value[k] = place(k) < count ? m.value[first + place(k)] : 0;
  }
  for (int k = 0; k < per_thread; ++k) value[k] *= m.x[column[k]];
  for (int k = 0; k < per_thread; ++k) products[place(k)] = value[k];
  team.team_barrier();
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count / group), [&](int g) {
    T sum = 0;
    for (int k = 0; k < group; ++k) sum += products[g * group + k];
    group_sums[g] = sum;
  });
  team.team_barrier();
}

// With the groups' sums, a long row costs its thread little more than a short one.
template <class T>
KOKKOS_INLINE_FUNCTION T sum_staged(const T* products, const T* group_sums, int j, int end) {
  T sum = 0;
  if (end - j > 2 * group) {
    for (; j % group != 0; ++j) sum += products[j];
    for (; j + group <= end; j += group) sum += group_sums[j / group];
  }
  for (; j < end; ++j) sum += products[j];
  return sum;
}

// Four entries a turn: with one, a CPU waits on the loop's branch and not on memory.
template <class T>
KOKKOS_INLINE_FUNCTION T sum_direct(const Spmv<T>& m, Index e, Index end) {
  const auto term = [&](Index i) { return m.value[i] * m.x[m.column[i]]; };
  double sum = 0;
  for (; e + 4 <= end; e += 4) sum += (term(e) + term(e + 1)) + (term(e + 2) + term(e + 3));
  for (; e < end; ++e) sum += term(e);
  return static_cast<T>(sum);
}

// The carry is summed apart from the loop, where any test would cost as much as a short row.
// Inlined into Kokkos's loop over the teams, this would run out of registers.
template <class T>
[[gnu::noinline]] KOKKOS_FUNCTION void walk(const Team& team, Spmv<T> m, Cut from, Cut to,
                                            T& carry) {
  const auto first = [&](int row) { return Kokkos::max(m.row_start[row], from.entry); };
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, from.row, to.row), [&](int row) {
    m.y[row] = sum_direct(m, first(row), m.row_start[row + 1]);
  });
  if (team.team_rank() == 0) carry = sum_direct(m, first(to.row), to.entry);
}

// Each team takes an even part of the matrix. A part that stops within a row leaves a carry.
template <class T>
void even_parts(Spmv<T> m, const Teams& policy, const Cut* cuts, T* carries) {
  const int steps = per_thread * policy.team_size();
  const std::size_t bytes = staged ? (steps + steps / group) * sizeof(T) : 0;
  Kokkos::parallel_for(
      "spmv", with_scratch(policy, bytes), KOKKOS_LAMBDA(const Team& team) {
        const Cut from = cuts[team.league_rank()];
        const Cut to = cuts[team.league_rank() + 1];
        T* products = staged ? scratch_of<T>(team, bytes) : nullptr;
        if (staged) stage(team, m, from.entry, to.entry - from.entry, products, products + steps);
        if (!staged) return walk(team, m, from, to, carries[team.league_rank()]);
        const int rows = Kokkos::min(to.row, m.rows - 1) - from.row + 1;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, rows), [&](int r) {
          const int row = from.row + r;
          const int first = Kokkos::max(m.row_start[row], from.entry);
          const int end = Kokkos::min(m.row_start[row + 1], to.entry);
          (row < to.row ? m.y[row] : carries[team.league_rank()]) =
              sum_staged(products, products + steps, first - from.entry, end - from.entry);
        });
      });
  Kokkos::parallel_for(
      "spmv carries", Range<>(space(), 1, policy.league_size()),
      KOKKOS_LAMBDA(Index part) { Kokkos::atomic_add(&m.y[cuts[part].row], carries[part - 1]); });
}

template <class T>
Call tuned(Spmv<T> m, Knobs knobs) {
  const Index steps = per_thread * knobs.team_size;
  const Index parts = std::max<Index>(1, divide_up(Index{m.rows} + m.entries, steps));
  const Teams policy = teams(parts, knobs.team_size);
  const Kokkos::View<Cut*, Space> cuts("cuts", parts + 1);
  const Kokkos::View<T*, Space> carries("carries", parts);
  Kokkos::parallel_for(
      "spmv cuts", Range<>(space(), 0, parts + 1),
      KOKKOS_LAMBDA(Index part) { cuts(part) = cut_after(part * steps, m); });
  return [=] { even_parts(m, policy, cuts.data(), carries.data()); };
}
// end: tuned

template <class T>
Ladder<Spmv<T>> ladder() {
  return {
      {.name = "idiomatic",
       .lesson = "A thread a row: whoever has the longest rows finishes last",
       .run = idiomatic<T>,
       .twin = "thread-per-row"},
      {.name = "dynamic",
       .lesson = "Idle CPU threads take more rows; a GPU's blocks are dealt that way already",
       .run = dynamic<T>,
       .knobs = {.chunk = per_space(0, 256)},
       .twin = per_space("thread-per-row", "dynamic")},
      {.name = "team-per-row",
       .lesson = "Vector lanes share a row, so a GPU's loads coalesce",
       .run = team_per_row<T>,
       .knobs = {.team_size = per_space(32, 1), .vector_length = per_space(8, 1)},
       .twin = per_space("team-per-row", "thread-per-row")},
      {.name = "tuned",
       .lesson = "Teams take even parts of the non-zeros, whatever rows those fall in",
       .prepare = tuned<T>,
       .knobs = {.team_size = per_space(128, 1)}},
  };
}

const measure::LadderRegistration registration(backend, ladder<float>(), ladder<double>());

}  // namespace
}  // namespace launchlab::kokkos
