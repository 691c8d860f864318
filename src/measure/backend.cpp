#include "measure/backend.hpp"

#include "model/error.hpp"
#include "model/names.hpp"

namespace launchlab::measure {
namespace {

std::vector<Backend>& table() {
  static std::vector<Backend> all{
      {"cuda", true, "raw CUDA kernels", "Build the cuda or cuda-raw preset; both need nvcc."},
      {"kokkos-cuda", true, "Kokkos policies on CUDA",
       "Build the cuda preset, with Kokkos_ROOT set to a Kokkos that has CUDA.", "cuda"},
      {"vendor-cuda", true, "cuBLAS, CUB and cuSPARSE",
       "Build the cuda or cuda-raw preset, with a CUDA Toolkit that has cuBLAS and cuSPARSE."},
      {"openmp", false, "raw OpenMP pragmas", "Build any preset."},
      {"kokkos-openmp", false, "Kokkos policies on OpenMP", "Build any preset.", "openmp"},
      {"vendor-cpu", false, "OpenBLAS",
       "Install OpenBLAS (on Debian: libopenblas-openmp-dev), and configure again."},
  };
  return all;
}

}  // namespace

std::string Backend::obstacle() const {
  if (!built()) return "not built in. " + how_to_build;
  try {
    runtime.device();
  } catch (const UnavailableError& error) {
    return error.what();
  }
  return {};
}

Device& Backend::start() const {
  if (const auto why = obstacle(); !why.empty()) {
    throw UnavailableError("the " + name + " back end cannot run: " + why);
  }
  if (runtime.start != nullptr) runtime.start();
  return runtime.device();
}

const std::vector<Backend>& backends() { return table(); }

const Backend& find_backend(std::string_view name) {
  return model::find_named("back end", name, table());
}

BackendRegistration::BackendRegistration(std::string_view name, Runtime runtime) {
  for (auto& backend : table()) {
    if (backend.name == name) backend.runtime = runtime;
  }
}

}  // namespace launchlab::measure
