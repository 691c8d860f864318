#include "kernels/transpose.hpp"

#include <algorithm>
#include <type_traits>

#include "common/transpose_tile.hpp"
#include "sycl/lanes.hpp"
#include "sycl/launch.hpp"

namespace launchlab::sycl_kernels::transpose {
namespace {

using kernels::Transpose;

// begin: idiomatic
// In SYCL the last index is the fastest, so neighbouring work-items read along a row.
template <class T>
void idiomatic(Transpose<T> t) {
  queue().parallel_for(
      sycl::range<2>(t.rows, t.columns), LAUNCHLAB_LAMBDA(sycl::id<2> at) {
        const size_t row = at[0];
        const size_t column = at[1];
        t.out[column * t.rows + row] = t.in[row * t.columns + column];
      });
}
// end: idiomatic

// begin: tuned
// On a GPU a work-group turns a tile round in local memory, so that it both reads and writes along
// rows. The tile is padded, and has a shape that suits the matrix: see common/transpose_tile.hpp.
template <class Tile, class T>
void through_tiles(Transpose<T> t, std::type_identity<Tile> /*which*/) {
  if (t.rows == 0 || t.columns == 0) return;
  const auto tiles_down = static_cast<unsigned>(Tile::count_down(t));
  queue().submit([&](sycl::handler& handler) {
    const sycl::local_accessor<typename Tile::Cells> local(1, handler);
    handler.parallel_for(
        groups_of(Tile::count(t), Tile::threads), LAUNCHLAB_LAMBDA(Item item) {
          const Tile tile(t, item.get_group(0), tiles_down);
          tile.load(t, item.get_local_id(0), local[0]);
          sycl::group_barrier(item.get_group());
          tile.store(t, item.get_local_id(0), local[0]);
        });
  });
}

template <class T>
void on_a_gpu(Transpose<T> t, Parameters chosen) {
  common::with_tile(t, chosen.tile_x, [&](auto which) { through_tiles(t, which); });
}

// On a CPU one work-item does the same with a tile that stays in its core's cache. The tile is
// large both ways, since a CPU fetches ahead only along a long row.
template <class T>
void on_a_cpu(Transpose<T> t, Parameters chosen) {
  const Index tile_rows = chosen.get("tile_y", 1, 1024);
  const Index tile_columns = chosen.get("tile_x", 1, 2048 / sizeof(T));
  const Index pitch = tile_columns + lanes<T>;  // or a column would fall in few of the cache's sets
  const Index tiles_down = divide_up(t.rows, tile_rows);
  const Index tiles = tiles_down * divide_up(t.columns, tile_columns);
  if (tiles == 0) return;
  queue().submit([&](sycl::handler& handler) {
    const sycl::local_accessor<T> local(tile_rows * pitch, handler);
    handler.parallel_for(groups_of(tiles, 1), [=](Item item) {
      const Index top = global_id(item) % tiles_down * tile_rows;
      const Index left = global_id(item) / tiles_down * tile_columns;
      const Index height = std::min(tile_rows, t.rows - top);
      const Index width = std::min(tile_columns, t.columns - left);
      T* cells = &local[0];
      for (Index y = 0; y < height; ++y) {
        copy(cells + y * pitch, t.in + (top + y) * t.columns + left, width);
      }
      for (Index x = 0; x < width; ++x) {
        T* out = t.out + (left + x) * t.rows + top;
        Index y = 0;
        for (; y + lanes<T> <= height; y += lanes<T>) {
          Vector<T> column;
          for (int lane = 0; lane < lanes<T>; ++lane) column[lane] = cells[(y + lane) * pitch + x];
          store(out + y, column);
        }
        for (; y < height; ++y) out[y] = cells[y * pitch + x];
      }
    });
  });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  std::vector<Variant> all{{.name = "idiomatic",
                            .lesson = "An element a work-item: reads are in order, writes scatter",
                            .run = idiomatic<T>,
                            .twin = "naive"}};
  if constexpr (!on_gpu) {
    all.push_back({.name = "tuned",
                   .lesson = "Each work-item turns a large tile round in local memory",
                   .run = on_a_cpu<T>,
                   .parameters = {{"tile_x", 1024 / sizeof(T)}, {"tile_y", 192}}});
  }
  if constexpr (has_gpu_form) {
    all.push_back({.name = gpu_form,
                   .lesson = "A work-group turns a padded tile round in local memory",
                   .run = on_a_gpu<T>,
                   .parameters = {{"tile_x", 64}}});
  }
  return for_harness(all);
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::sycl_kernels::transpose
