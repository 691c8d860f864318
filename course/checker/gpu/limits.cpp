#include <unordered_set>

#include "checker/failure.hpp"
#include "checker/gpu/code.hpp"
#include "checker/gpu/state.hpp"

namespace course::gpu {

void admit(const Grid& grid) {
  const std::int64_t threads = std::int64_t{grid.team_size} * grid.vector_length;
  if (grid.blocks < 0 || threads <= 0) {
    fail("a launch asks for {} teams of {} threads, which a GPU refuses.", grid.blocks, threads);
  }
  if (threads > max_block_threads) {
    fail("a {} has {} threads{}, and a GPU's block holds at most {}.",
         grid.policy == Grid::teams ? "team" : "tile", grid.team_size,
         grid.vector_length > 1 ? fmt::format(" of {} vector lanes each", grid.vector_length) : "",
         max_block_threads);
  }
  for (const int level : {0, 1}) {
    const std::size_t most = level == 0 ? max_shared_bytes : max_level_1_bytes;
    if (grid.scratch_bytes[level] <= most) continue;
    fail("a team asks for {} bytes of scratch memory at level {}, and a GPU gives it at most {}.",
         grid.scratch_bytes[level], level, most);
  }
  if (grid.blocks > 4'000'000 / threads) {
    fail("a launch has {} blocks of {} threads, far more than the work needs.", grid.blocks,
         threads);
  }
}

void admit_code(const void* body) {
  static std::unordered_set<const void*> admitted;
  if (admitted.contains(body)) return;
  const std::vector<const Function*> kernel = reachable_from(body);
  std::vector<const void*> starts;
  starts.reserve(kernel.size());
  for (const Function* function : kernel) starts.push_back(function->start);
  look_up(starts);

  if (const std::string hint = host_library_in(kernel); !hint.empty()) throw Failure(hint);
  may_enter(kernel);
  if (const std::string hint = host_function_in_kernel(); !hint.empty()) throw Failure(hint);
  admitted.insert(body);
}

}  // namespace course::gpu
