#include "distribution.hpp"

#include "names.hpp"

namespace launchlab::model {

std::string_view name_of(Distribution distribution) {
  for (const auto& [name, value] : distributions) {
    if (value == distribution) return name;
  }
  return {};
}

Distribution parse_distribution(std::string_view name) {
  return find_named("distribution", name, distributions).value;
}

}  // namespace launchlab::model
