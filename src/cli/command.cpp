#include "cli/command.hpp"

#include <algorithm>
#include <utility>

namespace launchlab::cli {

std::vector<Command>& commands() {
  static std::vector<Command> all;
  return all;
}

Registration::Registration(Command command) {
  auto& all = commands();
  const auto place = std::find_if(all.begin(), all.end(), [&command](const Command& other) {
    return other.order > command.order;
  });
  all.insert(place, std::move(command));
}

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace launchlab::cli
