#include "kernels/gemm.hpp"
#include "kernels/vector_bytes.hpp"
#include "kokkos/one_source.hpp"

namespace launchlab::kokkos::gemm {
namespace {

// begin: one-source
// A team computes a tile of C. It goes along k a slab at a time, and copies each slab of A and B to
// scratch memory in the order in which it will be read. The tile is made of patches whose sums fit
// in registers, so that each value read serves a whole row or column of a patch. A GPU's thread has
// one patch. A CPU's has them all, and takes them in turn.
template <class T>
struct Tile {
  static constexpr int rows = per_space<int>(64 / sizeof(T), 6);  // of a patch
  static constexpr int columns = per_space<int>(4, 2 * kernels::vector_bytes / sizeof(T));
  // A group of threads interleaves its patches' columns, so that a warp's loads coalesce.
  static constexpr int lanes = per_space(32, 1);
  static constexpr int groups = per_space(8, 1);
  static constexpr int threads = groups * lanes;
  static constexpr int span = lanes * columns;
  // The tile is so many bands of `rows` rows, by so many panels of `span` columns.
  static constexpr int most_bands = per_space(8, 32);
  static constexpr int fewest_bands = per_space(8, 4);
  static constexpr int panels = per_space<int>(1, 1024 / sizeof(T) / span);
  static constexpr int depth = per_space<int>(128 / sizeof(T), 128);  // of a slab

  static constexpr int wide = per_space<int>(16 / sizeof(T), 1);  // rows of A in one load from it
  static constexpr int taken = per_space(wide, rows);  // rows of A that a thread copies at once

  // The padding spreads the slabs over a GPU's banks and a CPU's cache sets.
  using Column = Kokkos::Array<Wide<T, wide>, rows / wide + per_space(1, 0)>;
  using Row = Kokkos::Array<Wide<T, columns>, lanes>;
  using SlabOfA = Scratch<Column[most_bands][depth]>;
  using SlabOfB = Scratch<Row[panels][depth + 1]>;
  using Patch = Kokkos::Array<Kokkos::Array<T, columns>, rows>;

  SlabOfA slab_a;
  SlabOfB slab_b;
  Index top, left;
  int height, width;
  int group, lane;  // of this thread

  KOKKOS_FORCEINLINE_FUNCTION int bands() const {
    return groups == most_bands ? groups : (height + rows - 1) / rows;
  }

  // Past the matrix's edge the slabs are filled out, and those sums are dropped.
  KOKKOS_FORCEINLINE_FUNCTION void copy_a(const View<const T**>& a, Index first, int steps) const {
    for (int turn = 0; turn < bands() * rows; turn += groups * taken) {
      const int y = turn + group * taken;
      for (int p = lane; p < steps; p += lanes) {
        for (int w = 0; w < taken; w += wide) {
          Wide<T, wide> some;
          for (int i = 0; i < wide; ++i)
            some[i] = a(top + Kokkos::min(y + w + i, height - 1), first + p);
          slab_a(y / rows, p)[(y % rows + w) / wide] = some;
        }
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void copy_b(const View<const T**>& b, Index first, int steps) const {
    LAUNCHLAB_UNROLL_8
    for (int turn = 0; turn < steps; turn += groups) {
      if (steps < depth && turn + group >= steps) break;
      for (int panel = 0; panel < panels && (panel == 0 || panel * span < width); ++panel) {
        const T* from = &b(first + turn + group, left + Index{panel} * span);
        const int count = width - panel * span;
        Wide<T, columns> some;
#pragma omp simd
        for (int j = 0; j < columns; ++j)
          some[j] = j * lanes + lane < count ? from[j * lanes + lane] : 0;
        slab_b(panel, turn + group)[lane] = some;
      }
    }
  }

  // Each step multiplies a column of A by a row of B.
  KOKKOS_FORCEINLINE_FUNCTION void multiply(Patch& patch, int band, int panel, int steps) const {
    Patch sums = patch;
    LAUNCHLAB_UNROLL_8
    for (int p = 0; p < steps; ++p) {
      const auto& row = slab_b(panel, p)[lane];
      for (int w = 0; w < rows / wide; ++w) {
        auto some = slab_a(band, p)[w];
        for (int i = 0; i < wide; ++i) {
#pragma omp simd  // Kokkos's SIMD types are scalars, unless Kokkos was built for this processor
          for (int j = 0; j < columns; ++j) sums[w * wide + i][j] += some[i] * row[j];
        }
      }
    }
    patch = sums;
  }

  KOKKOS_FORCEINLINE_FUNCTION void store(const Patch& patch, int band, int panel,
                                         const View<T**>& c) const {
    for (int i = 0; i < rows && band * rows + i < height; ++i) {
      T* to = &c(top + Index{band} * rows + i, left + Index{panel} * span);
      const int count = width - panel * span;
      if (count >= span) {
#pragma omp simd
        for (int j = 0; j < columns; ++j) to[j * lanes + lane] = patch[i][j];
      } else {
        for (int j = 0; j < columns; ++j) {
          if (j * lanes + lane < count) to[j * lanes + lane] = patch[i][j];
        }
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void compute(const Team& team, const View<const T**>& a,
                                           const View<const T**>& b, const View<T**>& c) const {
    Patch patches[most_bands / groups][panels];
    const auto for_my_patches = [&](auto work) {
      for (int i = 0; i < bands() / groups; ++i) {
        for (int j = 0; j < panels && (j == 0 || j * span < width); ++j)
          work(patches[i][j], i * groups + group, j);
      }
    };
    for_my_patches([](Patch& patch, int /*band*/, int /*panel*/) { patch = {}; });
    const auto k = static_cast<Index>(a.extent(1));
    const auto add_slab = [&](Index first, int steps) {
      copy_a(a, first, steps);
      copy_b(b, first, steps);
      team.team_barrier();
      for_my_patches(
          [&](Patch& patch, int band, int panel) { multiply(patch, band, panel, steps); });
      team.team_barrier();
    };
    // Whole slabs go apart from the last, so that the compiler knows their loops' lengths.
    for (Index first = 0; first + depth <= k; first += depth) add_slab(first, depth);
    if (k % depth > 0) add_slab(k - k % depth, static_cast<int>(k % depth));
    for_my_patches([&](const Patch& patch, int band, int panel) { store(patch, band, panel, c); });
  }
};

template <class T>
void one_source(kernels::Gemm<T> g) {
  using S = Tile<T>;
  if (g.n == 0) return;
  const View<const T**> a(g.a, g.m, g.k);
  const View<const T**> b(g.b, g.k, g.n);
  const View<T**> c(g.c, g.m, g.n);

  // Tiles are less tall if there would be too few to go round.
  constexpr Index width = S::panels * S::span;
  const Index across = divide_up(g.n, width);
  const Index bands = divide_up(g.m, S::rows * divide_up(teams_at_once(S::threads), across));
  const Index height = S::rows * std::clamp<Index>(bands, S::fewest_bands, S::most_bands);
  const auto policy = with_scratch(teams<Kokkos::LaunchBounds<S::threads, 8 / sizeof(T)>>(
                                       divide_up(g.m, height) * across, S::threads),
                                   S::SlabOfA::shmem_size() + S::SlabOfB::shmem_size());

  Kokkos::parallel_for(
      label(), policy, KOKKOS_LAMBDA(const Team& team) {
        const Index top = team.league_rank() / across * height;
        const Index left = team.league_rank() % across * width;
        const S tile{.slab_a = typename S::SlabOfA(team.team_scratch(int{scratch_level})),
                     .slab_b = typename S::SlabOfB(team.team_scratch(int{scratch_level})),
                     .top = top,
                     .left = left,
                     .height = static_cast<int>(Kokkos::min(g.m - top, height)),
                     .width = static_cast<int>(Kokkos::min(g.n - left, Index{width})),
                     .group = team.team_rank() / S::lanes & (S::groups - 1),
                     .lane = team.team_rank() & (S::lanes - 1)};
        tile.compute(team, a, b, c);
      });
}
// end: one-source

template <class T>
std::vector<Variant> variants() {
  return {{.name = "one-source",
           .lesson = "Slabs of A and B in team scratch, and a patch of sums in registers",
           .run = one_source<T>,
           .twin = "tuned"}};
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::kokkos::gemm
