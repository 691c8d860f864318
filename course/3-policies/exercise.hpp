// Exercise 3. The loops below do on one CPU thread what this CUDA does:
//
//   __global__ void update(int rows, int columns, const float* u, const float* v, float* table) {
//     int c = blockIdx.x * blockDim.x + threadIdx.x;
//     int r = blockIdx.y * blockDim.y + threadIdx.y;
//     if (r < rows && c < columns) table[r * columns + c] += u[r] * v[c];
//   }
//   update<<<dim3((columns + 31) / 32, (rows + 7) / 8), dim3(32, 8)>>>(rows, columns, u, v, table);
//
// Replace them with the same launch, written with the layer, so that each element goes to the same
// thread of the same block:
//
//   const portable::nd_range<2> launch(portable::range(..., ...), portable::range(..., ...));
//   portable::queue().parallel_for(launch, KOKKOS_LAMBDA(portable::nd_item<2> item) { ... });
//
//   scripts/check-exercise 3
#include "course.hpp"

inline void answer(Array<const float> u, Array<const float> v, Matrix<float> table) {
  const int rows = table.extent_int(0);
  const int columns = table.extent_int(1);
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) table(r, c) += u(r) * v(c);
  }
}
