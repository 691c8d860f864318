#include "kernels/spmv.hpp"

#include "kokkos/policies.hpp"

namespace launchlab::kokkos {
namespace {

using kernels::Spmv;

// begin: idiomatic, dynamic
template <class T, class Policy>
void row_by_row(Spmv<T> m, const Policy& rows) {
  const DefaultView<const int*> row_start(m.row_start, Index{m.rows} + 1);
  const DefaultView<const int*> column(m.column, m.entries);
  const DefaultView<const T*> value(m.value, m.entries);
  const DefaultView<const T*> x(m.x, m.columns);
  const DefaultView<T*> y(m.y, m.rows);
  Kokkos::parallel_for(
      label(), rows, KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (int e = row_start(row); e < row_start(row + 1); ++e) sum += value(e) * x(column(e));
        y(row) = static_cast<T>(sum);
      });
}
// end: idiomatic, dynamic

// begin: idiomatic
template <class T>
void idiomatic(Spmv<T> m) {
  row_by_row(m, Range<>(space(), 0, m.rows));
}
// end: idiomatic

// begin: dynamic
template <class T>
void dynamic(Spmv<T> m, Parameters chosen) {
  const Kokkos::ChunkSize chunk(static_cast<int>(chosen.chunk));
  row_by_row(m, Range<Kokkos::Schedule<Kokkos::Dynamic>>(space(), 0, m.rows, chunk));
}
// end: dynamic

// begin: team-per-row
template <class T>
void team_per_row(Spmv<T> m, Parameters chosen) {
  const auto policy =
      teams(divide_up(m.rows, chosen.team_size), chosen.team_size, chosen.vector_length);
  Kokkos::parallel_for(
      label(), policy, KOKKOS_LAMBDA(const Team& team) {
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

template <class T>
std::vector<Variant> variants() {
  return {
      {.name = "idiomatic",
       .lesson = "A thread a row: whoever has the longest rows finishes last",
       .run = idiomatic<T>,
       .twin = "thread-per-row"},
      {.name = "dynamic",
       .lesson = "Idle CPU threads take more rows; a GPU schedules its blocks that way already",
       .run = dynamic<T>,
       .parameters = {{"chunk", per_space(0, 256)}},
       .twin = per_space("thread-per-row", "dynamic")},
      {.name = "team-per-row",
       .lesson = "Vector lanes share a row, so a GPU's loads coalesce",
       .run = team_per_row<T>,
       .parameters = {{"team_size", per_space(32, 1)}, {"vector_length", per_space(8, 1)}},
       .twin = per_space("team-per-row", "thread-per-row")},
  };
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos
