#include <algorithm>
#include <cstddef>

#include "common/spmv_long_rows.hpp"
#include "harness/backend.hpp"
#include "kernels/spmv.hpp"
#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using common::LongRows;
using kernels::Cut;
using kernels::Pass;
using kernels::Spmv;
using kernels::takes;

// begin: tuned
// A GPU must load a part's entries side by side, so it stages their products in scratch memory.
// A CPU's thread reads them in order as it is.
constexpr bool staged = per_space(true, false);

// Steps of the walk. On a GPU, as many entries as 32 registers have room for.
template <class T>
constexpr int per_thread = per_space(sizeof(T) == 4 ? 9 : 7, 4096);

constexpr int group = 31;  // odd, so that threads summing groups use different banks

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

// Multiplies a part's entries side by side, into scratch memory, and then sums each row from there.
template <Pass pass, class T>
KOKKOS_INLINE_FUNCTION void stage(const Team& team, const Spmv<T>& m, Cut from, Cut to, T* products,
                                  T& carry) {
  const int thread = team.team_rank();
  const int threads = team.team_size();
  const int count = to.entry - from.entry;
  const int* columns = m.column + from.entry;
  const T* values = m.value + from.entry;
  int column[per_thread<T>];
  T value[per_thread<T>];
  for (int k = 0; k < per_thread<T>; ++k) {
    const int j = thread + k * threads;
    column[k] = j < count ? columns[j] : 0;
    value[k] = j < count && takes<pass>(m, column[k]) ? values[j] : 0;
  }
  // A thread asks for its first row's ends now, so as not to wait for them after the barriers.
  const int rows = Kokkos::min(to.row, m.rows - 1) - from.row + 1;
  const auto ends_of = [&](int r) {
    return Kokkos::pair<int, int>(m.row_start[from.row + r], m.row_start[from.row + r + 1]);
  };
  auto ends = thread < rows ? ends_of(thread) : Kokkos::pair<int, int>(0, 0);
  for (int k = 0; k < per_thread<T>; ++k)
    value[k] *= takes<pass>(m, column[k]) ? m.x[column[k]] : 0;
  for (int k = 0; k < per_thread<T>; ++k) products[thread + k * threads] = value[k];
  team.team_barrier();

  T* group_sums = products + per_thread<T> * threads;
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count / group), [&](int g) {
    T sum = 0;
    for (int k = 0; k < group; ++k) sum += products[g * group + k];
    group_sums[g] = sum;
  });
  team.team_barrier();

  for (int r = thread; r < rows; r += threads) {
    if (r != thread) ends = ends_of(r);
    const T sum = sum_staged(products, group_sums, Kokkos::max(ends.first, from.entry) - from.entry,
                             Kokkos::min(ends.second, to.entry) - from.entry);
    T& result = from.row + r < to.row ? m.y[from.row + r] : carry;
    result = pass == Pass::upper ? result + sum : sum;
  }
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

// The carry is summed apart from this loop, where any test would cost as much as a short row.
// Inlined into Kokkos's loop over the teams, this would run out of registers.
template <class T>
[[gnu::noinline]] KOKKOS_FUNCTION void sum_rows(const Team& team, Spmv<T> m, Cut from, int end) {
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, from.row, end), [&](int row) {
    m.y[row] = sum_direct(m, Kokkos::max(m.row_start[row], from.entry), m.row_start[row + 1]);
  });
}

// Each team takes an even part of the matrix. A part that stops within a row leaves a carry.
template <Pass pass, class T>
void even_parts(Spmv<T> m, const Teams<Resident<2048>>& policy, const Cut* cuts, T* carries) {
  const int steps = per_thread<T> * policy.team_size();
  const std::size_t bytes = staged ? (steps + steps / group) * sizeof(T) : 0;
  Kokkos::parallel_for(
      label(), with_scratch(policy, bytes), KOKKOS_LAMBDA(const Team& team) {
        const Cut from = cuts[team.league_rank()];
        const Cut to = cuts[team.league_rank() + 1];
        T& carry = carries[team.league_rank()];
        if (staged) return stage<pass>(team, m, from, to, scratch_of<T>(team, bytes), carry);
        sum_rows(team, m, from, to.row);
        if (team.team_rank() > 0) return;
        carry = sum_direct(m, Kokkos::max(m.row_start[to.row], from.entry), to.entry);
      });
}

template <class T>
void add_carries(Spmv<T> m, Index parts, const Cut* cuts, const T* carries) {
  Kokkos::parallel_for(
      label() + " carries", Range<>(space(), 1, parts),
      KOKKOS_LAMBDA(Index part) { Kokkos::atomic_add(&m.y[cuts[part].row], carries[part - 1]); });
}

// Kokkos cannot tell a cache that the matrix is read only once, so x keeps about half of it.
template <class T>
bool gains_from_halves(Spmv<T> m) {
  const auto cache = find_backend(backend).device().cache_bytes();
  if (!staged || !halves_fit(m, 0.5 * static_cast<double>(cache))) return false;
  int jumps = 0;
  Kokkos::parallel_reduce(
      label() + " jumps", Range<>(space(), 0, kernels::jump_samples),
      KOKKOS_LAMBDA(int sample, int& sum) { sum += jumps_at(sample, m) ? 1 : 0; }, jumps);
  return kernels::is_scattered(jumps);
}

template <class T>
int longest_row(Spmv<T> m) {
  int longest = 0;
  Kokkos::parallel_reduce(
      label() + " lengths", Range<>(space(), 0, m.rows),
      KOKKOS_LAMBDA(Index row, int& most) {
        most = Kokkos::max(most, m.row_start[row + 1] - m.row_start[row]);
      },
      Kokkos::Max<int>(longest));
  return longest;
}

// See common/spmv_long_rows.hpp.
template <class T>
void rows_in_step(Spmv<T> m, LongRows rows) {
  constexpr std::size_t bytes = LongRows::threads * sizeof(T);
  const auto policy = teams<Resident<LongRows::threads>>(rows.blocks, LongRows::threads);
  Kokkos::parallel_for(
      label(), with_scratch(policy, bytes), KOKKOS_LAMBDA(const Team& team) {
        rows.run(
            m, team.league_rank(), team.team_rank(), scratch_of<T>(team, bytes),
            [](const auto* from) { return *from; }, [&] { team.team_barrier(); });
      });
}

template <class T>
Call tuned(Spmv<T> m, Parameters chosen) {
  const int longest = m.rows > 0 ? longest_row(m) : 0;
  if constexpr (on_gpu) {
    const int multiprocessors = find_backend(backend).device().units();
    if (LongRows::suit(m, longest, multiprocessors)) {
      return [m, rows = LongRows(m, longest, multiprocessors)] { rows_in_step(m, rows); };
    }
  }
  const kernels::Parts walk(m, per_thread<T> * chosen.team_size, longest);
  const Index parts = walk.count;
  const auto policy = teams<Resident<2048>>(parts, chosen.team_size);
  const Kokkos::View<Cut*, Space> cuts("cuts", parts + 1);
  const Kokkos::View<T*, Space> carries("carries", parts);
  Kokkos::parallel_for(
      label() + " cuts", Range<>(space(), 0, parts + 1),
      KOKKOS_LAMBDA(Index part) { cuts(part) = walk.start_of(part, m); });
  return [=, halves = gains_from_halves(m)] {
    if (halves) {
      even_parts<Pass::lower>(m, policy, cuts.data(), carries.data());
      even_parts<Pass::upper>(m, policy, cuts.data(), carries.data());
    } else {
      even_parts<Pass::whole>(m, policy, cuts.data(), carries.data());
    }
    if (!walk.whole_rows) add_carries(m, parts, cuts.data(), carries.data());
  };
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "tuned",
       .lesson = "Teams take even parts of the non-zeros, whatever rows those fall in",
       .run = tuned<T>,
       .parameters = {{"team_size", per_space(256, 1)}}},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos
