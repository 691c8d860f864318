#include "course.hpp"

inline void answer(Array<const float> u, Array<const float> v, Matrix<float> table) {
  const int rows = table.extent_int(0);
  const int columns = table.extent_int(1);

  // The last dimension is the fastest, so CUDA's x comes second. The global range counts items, not
  // groups, and is rounded up to whole groups.
  const portable::range local(8, 32);
  const portable::range global((rows + 7) / 8 * 8, (columns + 31) / 32 * 32);

  portable::queue().parallel_for(
      portable::nd_range<2>(global, local), KOKKOS_LAMBDA(portable::nd_item<2> item) {
        const auto r = static_cast<int>(item.get_global_id(0));
        const auto c = static_cast<int>(item.get_global_id(1));
        if (r < rows && c < columns) table(r, c) += u(r) * v(c);
      });
}
