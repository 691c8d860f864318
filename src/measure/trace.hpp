#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "measure/device.hpp"
#include "model/trace/trace.hpp"

// Runs the kernels that record who does each task.
namespace launchlab::measure {

// Launches one kernel, on at least one task. Throws InputError for a request past its device's
// limits, before it launches.
using TraceKernel = model::Choices (*)(const model::TraceRequest&, const model::TraceLog&);

// A back end's trace files hold one of these for each policy that it has.
struct TraceRegistration {
  TraceRegistration(std::string_view backend, model::Policy policy, TraceKernel kernel);
};

// One kernel's record, examined. The device must have been started.
model::TraceRecord record_kernel(TraceKernel kernel, Device& device,
                                 const model::TraceRequest& request);

// With no back ends named, all that can run here and have the policy. Throws InputError for a back
// end that lacks the policy, and UnavailableError if one cannot run or memory is short.
model::Trace run_trace(const model::TraceRequest& request,
                       const std::vector<std::string>& backend_names = {});

}  // namespace launchlab::measure
