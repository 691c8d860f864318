#include "kernels/spmv.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::spmv {
namespace {

// begin: one-source
// A team takes a piece of the non-zeros, whatever rows those fall in. It multiplies them side by
// side, so that a GPU's loads coalesce, and then sums each row from scratch memory. A row that goes
// on from the piece before leaves a carry, which a second launch adds in.
constexpr int threads = per_space(128, 1);
constexpr int each = per_space(8, 2048);  // entries for a thread
constexpr int piece = threads * each;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T sum_of(const Scratch<T[piece]>& terms, int first, int end) {
  T sum = 0;
  for (; first + 4 <= end; first += 4)
    sum += (terms(first) + terms(first + 1)) + (terms(first + 2) + terms(first + 3));
  for (; first < end; ++first) sum += terms(first);
  return sum;
}

template <class T>
Call one_source(kernels::Spmv<T> m) {
  const View<const int*> row_start(m.row_start, Index{m.rows} + 1);
  const View<const int*> column(m.column, m.entries);
  const View<const T*> value(m.value, m.entries);
  const View<const T*> x(m.x, m.columns);
  const View<T*> y(m.y, m.rows);
  const int pieces = m.entries / piece + 1;
  const Kokkos::View<T*, Space> carries("carries", pieces);

  // Once for each matrix, find the first row that starts in each piece, or after it.
  const Kokkos::View<int*, Space> first_row("first rows", pieces + 1);
  Kokkos::parallel_for(
      label() + " rows", Range<>(space(), 0, Index{m.rows} + 1), KOKKOS_LAMBDA(int row) {
        const int last = row < m.rows ? row_start(row) / piece : pieces;
        for (int p = row > 0 ? row_start(row - 1) / piece + 1 : 0; p <= last; ++p)
          first_row(p) = row;
      });

  const auto multiply = KOKKOS_LAMBDA(const Team& team) {
    const Scratch<T[piece]> terms(team.team_scratch(int{scratch_level}));
    const int me = team.team_rank();
    const int first = team.league_rank() * piece;
    const int count = Kokkos::min(m.entries - first, int{piece});
    const int top = first_row(team.league_rank());
    const int bottom = first_row(team.league_rank() + 1);
    const auto multiply_one = [&](int e) { terms(e) = value(first + e) * x(column(first + e)); };
    if (count == piece) {  // with no test, all the loads go out together
#pragma omp simd
      for (int turn = 0; turn < each; ++turn) multiply_one(turn * threads + me);
    } else {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count), multiply_one);
    }
    team.team_barrier();

    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, top - 1, bottom), [&](int row) {
      const int end = Kokkos::min(row_start(row + 1) - first, count);
      T& result = row < top ? carries(team.league_rank()) : y(row);
      result = sum_of(terms, row < top ? 0 : row_start(row) - first, end);
    });
  };
  const auto add_carry = KOKKOS_LAMBDA(Index p) {
    Kokkos::atomic_add(&y(first_row(p) - 1), carries(p));
  };

  const auto policy = with_scratch(teams<Resident<2048, threads>>(pieces, threads),
                                   Scratch<T[piece]>::shmem_size());
  return [=] {
    Kokkos::parallel_for(label(), policy, multiply);
    Kokkos::parallel_for(label() + " carries", Range<>(space(), 1, pieces), add_carry);
  };
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "A team multiplies a piece of the non-zeros, and sums its rows from scratch",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::spmv
