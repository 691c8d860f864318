#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "results/groups.hpp"
#include "results/result.hpp"

// The kernels' real source, as it ships with the program.
namespace launchlab::results {

struct Listing {
  std::string variant;
  std::string code;
  std::size_t lines = 0;  // less blank ones and comments
};

// What stands between "// begin: VARIANT" and "// end: VARIANT". A marker can list several
// variants, with commas between them, and a variant can have several regions.
std::vector<Listing> listings_in(std::string_view source);

struct SourcePair {
  std::string kernel;
  Listing cuda;
  Listing kokkos;
};

// For each kernel among the results, each Kokkos variant beside the raw CUDA one that it mirrors.
// `backends` holds cuda/KERNEL.cu and kokkos/KERNEL.cpp.
std::vector<SourcePair> source_pairs(const Group<Result>& results,
                                     const std::filesystem::path& backends);

}  // namespace launchlab::results
