#include "kernels/stencil.hpp"

#include <type_traits>
#include <utility>

#include "common/stencil_columns.hpp"
#include "sycl/lanes.hpp"
#include "sycl/launch.hpp"

namespace launchlab::sycl_kernels::stencil {
namespace {

using kernels::Stencil;

// begin: idiomatic, tuned
template <class T>
LAUNCHLAB_FUNCTION void update(const Stencil<T>& s, Index x, Index y, Index z) {
  const Index plane = s.nx * s.ny;
  const Index i = z * plane + y * s.nx + x;
  const T* at = s.in + i;
  T next = *at;
  if (x > 0 && y > 0 && z > 0 && x < s.nx - 1 && y < s.ny - 1 && z < s.nz - 1) {
    next =
        s.own * next + s.other * (at[-1] + at[1] + at[-s.nx] + at[s.nx] + at[-plane] + at[plane]);
  }
  s.out[i] = next;
}
// end: idiomatic, tuned

// begin: idiomatic
// In SYCL the last index is the fastest, as in C, so x comes last.
template <class T>
void idiomatic(Stencil<T> s) {
  queue().parallel_for(
      sycl::range<3>(s.nz, s.ny, s.nx),
      LAUNCHLAB_LAMBDA(sycl::id<3> at) { update(s, at[2], at[1], at[0]); });
}
// end: idiomatic

// begin: tuned
// On a GPU a work-group takes a tile, and each work-item climbs a column: see
// common/stencil_columns.hpp.
template <class Columns, class T>
void columns(Stencil<T> s, Parameters chosen, std::type_identity<Columns> /*which*/) {
  const Columns tiles(s, chosen);
  if (tiles.count == 0) return;
  queue().parallel_for<Bounds<std::pair<Columns, T>, Columns::most_threads, Columns::resident>>(
      groups_of(tiles.count, chosen.tile_x * chosen.tile_y), LAUNCHLAB_LAMBDA(Item item) {
        const auto me = static_cast<unsigned>(item.get_local_id(0));
        tiles.run(s, item.get_group(0), me % tiles.across, me / tiles.across);
      });
}

template <class T>
void on_a_gpu(Stencil<T> s, Parameters chosen) {
  common::with_columns(s, chosen, [&](auto which) { columns(s, chosen, which); });
}

// The last vector of a row moves back to fit, and the row's two ends are put right afterwards.
template <class T>
void update_row(const Stencil<T> s, Index y, Index z) {
  const Index plane = s.nx * s.ny;
  const T* in = s.in + z * plane + y * s.nx;
  T* out = s.out + z * plane + y * s.nx;
  if (y == 0 || z == 0 || y == s.ny - 1 || z == s.nz - 1) return copy(out, in, s.nx);
  if (s.nx < lanes<T>) {
    for (Index x = 0; x < s.nx; ++x) update(s, x, y, z);
    return;
  }
  for (Index first = 0; first < s.nx; first += lanes<T>) {
    const Index x = std::min(first, s.nx - lanes<T>);
    const T* at = in + x;
    const Vector<T> neighbours = load(at - 1) + load(at + 1) + load(at - s.nx) + load(at + s.nx) +
                                 load(at - plane) + load(at + plane);
    store(out + x, s.own * load(at) + s.other * neighbours);
  }
  out[0] = in[0];
  out[s.nx - 1] = in[s.nx - 1];
}

// Three whole planes do not fit in a CPU core's cache, but three strips of them do. So a work-item
// climbs through a strip of rows, and less far if some threads would otherwise be idle.
template <class T>
void on_a_cpu(Stencil<T> s, Parameters chosen) {
  const Index rows = chosen.tile_y;
  const Index strips = divide_up(s.ny, rows);
  const Index depth = std::clamp<Index>(strips * s.nz / (8 * compute_units()), 1, chosen.tile_z);
  if (strips == 0) return;
  queue().parallel_for(groups_of(strips * divide_up(s.nz, depth), 1), [=](Item item) {
    const Index first_y = global_id(item) % strips * rows;
    const Index first_z = global_id(item) / strips * depth;
    for (Index z = first_z; z < std::min(s.nz, first_z + depth); ++z) {
      for (Index y = first_y; y < std::min(s.ny, first_y + rows); ++y) update_row(s, y, z);
    }
  });
}
// end: tuned

template <class T>
std::vector<Variant> variants() {
  std::vector<Variant> all{{.name = "idiomatic",
                            .lesson = "A 3-D range, a point a work-item",
                            .run = idiomatic<T>,
                            .twin = "naive"}};
  if constexpr (!on_gpu) {
    all.push_back({.name = "tuned",
                   .lesson = "A work-item climbs a strip of rows, reusing them from cache",
                   .run = on_a_cpu<T>,
                   .parameters = {{"tile_y", 32}, {"tile_z", 64}}});
  }
  if constexpr (has_gpu_form) {
    all.push_back({.name = gpu_form,
                   .lesson = "A work-item climbs a column, keeping its last points in registers",
                   .run = on_a_gpu<T>,
                   .parameters = {{"tile_x", 32}, {"tile_y", 8}, {"tile_z", 6}}});
  }
  return for_harness(all);
}

const VariantRegistration floats(backend, variants<float>());
const VariantRegistration doubles(backend, variants<double>());

}  // namespace
}  // namespace launchlab::sycl_kernels::stencil
