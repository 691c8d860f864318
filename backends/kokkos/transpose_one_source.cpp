#include "kernels/transpose.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::transpose {
namespace {

// begin: one-source
// A team turns a tile round in scratch memory, so that it both reads and writes along rows.
constexpr int threads = per_space(8, 1);
constexpr int lanes = per_space(32, 1);
constexpr int cells = per_space(64 * 64, 256 * 512);  // of a tile
constexpr int usual_rows = per_space(64, 256);
constexpr int band = per_space(8, 16);  // rows that a lane loads before it waits for any

// Copies the rows from `first` up to `height` into columns of `turned`. They go `count` at a time,
// and the last few in smaller bands.
template <int count, class Read, class T>
KOKKOS_FORCEINLINE_FUNCTION void turn(const Team& team, Read read, const Scratch<T**>& turned,
                                      int first, int height, int width) {
  const int bands = (height - first) / count;
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bands), [&](Index b) {
    const Index y = first + b * count;
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, width), [&](int x) {
      T held[count];
      for (int i = 0; i < count; ++i) held[i] = read(y + i, x);
      for (int i = 0; i < count; ++i) turned(x, y + i) = held[i];
    });
  });
  if constexpr (count > 1)
    turn<count / 2>(team, read, turned, first + bands * count, height, width);
}

template <class T>
void one_source(kernels::Transpose<T> t) {
  if (t.rows == 0 || t.columns == 0) return;
  const View<const T**> in(t.in, t.rows, t.columns);
  const View<T**> out(t.out, t.columns, t.rows);
  using Tile = Scratch<T**>;

  // A tile trades rows that the matrix lacks for more columns, or the reverse.
  const Index tile_rows =
      std::min(t.rows, std::max<Index>(usual_rows, cells / t.columns / band * band));
  const Index tile_columns = divide_up(cells, tile_rows);
  const Index tiles_down = divide_up(t.rows, tile_rows);
  const Index tiles = tiles_down * divide_up(t.columns, tile_columns);
  // An odd pitch spreads the tile over a GPU's banks and a CPU's cache sets. But very short rows
  // are best left end to end, as they are in `out`, and written as one.
  const bool as_one = t.rows < 16;
  const Index pitch = as_one ? tile_rows : tile_rows | 1;

  const auto policy =
      with_scratch(teams(tiles, threads, lanes), Tile::shmem_size(tile_columns, pitch));
  Kokkos::parallel_for(
      label(), policy, KOKKOS_LAMBDA(const Team& team) {
        const Tile turned(team.team_scratch(int{scratch_level}), tile_columns, pitch);
        const Index top = team.league_rank() % tiles_down * tile_rows;
        const Index left = team.league_rank() / tiles_down * tile_columns;
        const auto height = static_cast<int>(Kokkos::min(tile_rows, t.rows - top));
        const auto width = static_cast<int>(Kokkos::min(tile_columns, t.columns - left));

        const auto read = [&](Index y, Index x) { return in(top + y, left + x); };
        turn<band>(team, read, turned, 0, height, width);
        team.team_barrier();

        if (as_one) {
          const View<T*> line(&out(left, 0), width * height);
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, width * height),
                               [&](int i) { line(i) = turned.data()[i]; });
          return;
        }
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, width), [&](int x) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, height),
                               [&](int y) { out(left + x, top + y) = turned(x, y); });
        });
      });
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "A padded tile in team scratch, so that memory is walked only along rows",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::transpose
