#pragma once

#include <cstdint>
#include <string>

#include "model/trace/trace.hpp"

// Records made up on the host, so that the GPU's side of `trace` is tested on any machine.
namespace launchlab::test {

// Calls loop(blockIdx, threadIdx, sign) for each thread of a launch, and keeps what they sign for.
template <class Loop>
model::TraceRecord simulate_gpu(const model::TraceRequest& request, const model::Launch& launch,
                                Loop loop) {
  model::TraceRecord record;
  record.backend = "simulated";
  record.device = "a simulated GPU";
  record.on_gpu = true;
  record.cuda_launch = launch;
  record.visits.resize(request.tasks);
  for (std::uint32_t k = 0; k < launch.total_threads(); ++k) {
    const auto [block, thread] = coordinates_of(launch, k);
    const std::uint64_t place = k % launch.block_size();
    loop(block, thread, [&](std::uint64_t task) {
      model::Visit& visit = record.visits.at(task);
      visit = {visit.count + 1, k, static_cast<std::uint16_t>(k / launch.block_size()),
               static_cast<std::uint8_t>(place / 32), static_cast<std::uint8_t>(place % 32)};
    });
  }
  record.findings = examine(request, record);
  return record;
}

// A RangePolicy as Kokkos runs it on a GPU: two blocks of (1, 40, 1).
inline model::Trace simulated_range(std::uint64_t tasks) {
  model::Trace trace;
  trace.request = {.policy = model::Policy::range, .tasks = tasks};
  trace.records.push_back(
      simulate_gpu(trace.request, {{2}, {1, 40}}, [tasks](auto block, auto thread, auto sign) {
        for (auto i = block.x * 40 + thread.y; i < tasks; i += 80) sign(i);
      }));
  return trace;
}

}  // namespace launchlab::test
