#pragma once

#include <string>
#include <vector>

#include "kernels/problem.hpp"
#include "measure/backend.hpp"

// What this build holds, as a table, CSV or JSON.
namespace launchlab::render {

std::string backend_list(const std::vector<measure::Backend>& backends, const std::string& format);

std::string variant_list(const std::vector<const kernels::Kernel*>& kernels,
                         const std::vector<const measure::Backend*>& backends,
                         const std::string& format);

}  // namespace launchlab::render
