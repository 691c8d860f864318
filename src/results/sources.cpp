#include "results/sources.hpp"

#include <algorithm>
#include <sstream>

#include "io/text_file.hpp"
#include "model/names.hpp"

namespace launchlab::results {
namespace {

namespace fs = std::filesystem;

std::vector<Listing> listings_of(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return {};
  return listings_in(io::read_text_file(file.string()));
}

// The place of the variant's listing, ready for another region.
std::size_t open_listing(std::vector<Listing>& listings, std::string_view variant) {
  const auto known = std::ranges::find(listings, variant, &Listing::variant);
  const auto place = static_cast<std::size_t>(known - listings.begin());
  if (known == listings.end()) {
    listings.push_back({std::string(variant), "", 0});
  } else if (!known->code.ends_with("\n\n")) {
    known->code += "\n";
  }
  return place;
}

// The names under which a Kokkos variant's CUDA twin may stand, the surest first.
std::vector<std::string> twin_names(const Group<Result>& results, const std::string& variant) {
  std::vector<std::string> names{variant};
  for (const Result* result : results) {
    if (result->variant != variant || result->twin.empty()) continue;
    if (result->device == "gpu") return {result->twin};
    if (names.size() == 1) names.push_back(result->twin);
  }
  return names;
}

}  // namespace

std::vector<Listing> listings_in(std::string_view source) {
  constexpr std::string_view begin = "// begin: ";
  std::vector<Listing> listings;
  std::vector<std::size_t> open;
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    const std::string_view text = model::trim(line);
    if (text.starts_with(begin)) {
      std::istringstream names{std::string(text.substr(begin.size()))};
      for (std::string name; std::getline(names, name, ',');) {
        open.push_back(open_listing(listings, model::trim(name)));
      }
    } else if (text.starts_with("// end: ")) {
      open.clear();
    } else {
      for (const std::size_t place : open) {
        listings[place].code += line + '\n';
        listings[place].lines += text.empty() || text.starts_with("//") ? 0 : 1;
      }
    }
  }
  return listings;
}

std::vector<SourcePair> source_pairs(const Group<Result>& results, const fs::path& backends) {
  std::vector<SourcePair> pairs;
  for (const auto& group : group_by(results, [](const Result& result) { return result.kernel; })) {
    const std::string& kernel = group.front()->kernel;
    // The name comes from a file, and must not lead out of the folder.
    if (kernel.find('/') != std::string::npos) continue;
    const auto cuda = listings_of(backends / "cuda" / (kernel + ".cu"));
    for (const Listing& kokkos : listings_of(backends / "kokkos" / (kernel + ".cpp"))) {
      for (const auto& name : twin_names(group, kokkos.variant)) {
        const auto twin = std::ranges::find(cuda, name, &Listing::variant);
        if (twin == cuda.end()) continue;
        pairs.push_back({kernel, *twin, kokkos});
        break;
      }
    }
  }
  return pairs;
}

}  // namespace launchlab::results
