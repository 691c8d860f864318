#include "formula.hpp"

namespace launchlab::model {
namespace {

std::string chevrons(const Launch& launch) {
  return "kernel<<<dim3" + to_string(launch.blocks()) + ", dim3" + to_string(launch.threads()) +
         ">>>";
}

// Whether `for (i = first; ...; i += step)` comes to `index`. Every first here is below its step.
bool reaches(std::uint64_t first, std::uint64_t step, std::uint64_t index) {
  return index % step == first;
}

Formula range_formula(const TraceRequest& request, const Launch& launch) {
  return {{chevrons(launch) + "();", "for (i = blockIdx.x * blockDim.y + threadIdx.y; i < " +
                                         std::to_string(request.tasks) +
                                         "; i += gridDim.x * blockDim.y)"},
          [&launch](std::uint64_t task, const Visit& visit) {
            const auto [block, thread] = coordinates_of(launch, visit.k);
            const std::uint64_t height = launch.threads().y;
            return launch.block_size() == height && launch.block_count() == launch.blocks().x &&
                   reaches(block.x * height + thread.y, launch.blocks().x * height, task);
          }};
}

Formula team_formula(const TraceRequest& request, const Launch& launch) {
  const std::uint64_t share = request.tasks_per_team();
  return {{chevrons(launch) + "();",
           "begin = blockIdx.x * " + std::to_string(share) + ", end = min(begin + " +
               std::to_string(share) + ", " + std::to_string(request.tasks) + ");",
           "for (i = begin + threadIdx.y * blockDim.x + threadIdx.x; i < end; "
           "i += blockDim.x * blockDim.y)"},
          [&launch, share](std::uint64_t task, const Visit& visit) {
            const auto [block, thread] = coordinates_of(launch, visit.k);
            const Dim3& size = launch.threads();
            return size.z == 1 && launch.block_count() == launch.blocks().x &&
                   task / share == block.x &&
                   reaches(thread.y * size.x + thread.x, size.x * size.y, task % share);
          }};
}

std::string axis_loop(std::size_t d, std::uint64_t extent) {
  const std::string i = "i" + std::to_string(d);
  const std::string axis = std::string(".") + "xyz"[d];
  return std::string(2 * d, ' ') + "for (" + i + " = blockIdx" + axis + " * blockDim" + axis +
         " + threadIdx" + axis + "; " + i + " < " + std::to_string(extent) + "; " + i +
         " += gridDim" + axis + " * blockDim" + axis + ")";
}

Formula mdrange_formula(const TraceRequest& request, const Launch& launch) {
  std::vector<std::string> code{chevrons(launch) + "();"};
  for (std::size_t d = 0; d < request.extents.size(); ++d) {
    code.push_back(axis_loop(d, request.extents[d]));
  }
  return {code, [&request, &launch](std::uint64_t task, const Visit& visit) {
            const auto [block, thread] = coordinates_of(launch, visit.k);
            const auto [i0, i1, i2] = indices_of(request, task);
            const Dim3& grid = launch.blocks();
            const Dim3& size = launch.threads();
            return (request.extents.size() == 3 || grid.z * size.z == 1) &&
                   reaches(block.x * size.x + thread.x, grid.x * size.x, i0) &&
                   reaches(block.y * size.y + thread.y, grid.y * size.y, i1) &&
                   reaches(block.z * size.z + thread.z, grid.z * size.z, i2);
          }};
}

}  // namespace

std::vector<Formula> cuda_formulas(const TraceRequest& request, const TraceRecord& record) {
  if (!record.cuda_launch) return {};
  if (request.policy == Policy::range) return {range_formula(request, *record.cuda_launch)};
  if (request.policy == Policy::team) return {team_formula(request, *record.cuda_launch)};
  return {mdrange_formula(request, *record.cuda_launch)};
}

}  // namespace launchlab::model
