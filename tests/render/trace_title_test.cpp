// The words that head a trace.
#include <gtest/gtest.h>

#include "render/trace_svg.hpp"
#include "support/traces.hpp"

namespace launchlab::render {
namespace {

TEST(TraceTitle, OnlyKokkosHasARangePolicy) {
  model::Trace trace = test::simulated_range(100);
  trace.records[0].backend = "kokkos-cuda";
  EXPECT_EQ(trace_title(trace), "100 tasks, RangePolicy(0, 100)");

  trace.records.push_back(trace.records[0]);
  trace.records[1].backend = "omp-target";
  EXPECT_EQ(trace_title(trace), "100 tasks, a plain parallel loop");
}

}  // namespace
}  // namespace launchlab::render
