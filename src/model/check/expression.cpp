#include "expression.hpp"

#include <algorithm>
#include <cctype>

#include "../error.hpp"

namespace launchlab::model::check {

void Expression::convert_to(Type type) {
  const Node last = nodes.back();
  if (last.type == type) return;
  nodes.push_back(
      {Op::cast, type, nodes.size() - 1, nodes.size() - 1, 0, last.offset, last.varies});
}

void Expression::refuse(std::size_t offset, const std::string& why) const {
  constexpr std::size_t reach = 70;
  const auto continues = [](char c) { return (c & 0xC0) == 0x80; };
  const auto columns = [&](std::size_t begin) {
    const auto part = std::string_view(text).substr(begin, offset - begin);
    return part.size() - static_cast<std::size_t>(std::ranges::count_if(part, continues));
  };
  std::size_t begin = offset - std::min(offset, reach);
  std::size_t end = std::min(text.size(), offset + reach);
  while (begin < offset && continues(text[begin])) ++begin;
  while (end < text.size() && continues(text[end])) ++end;
  std::string shown = text.substr(begin, end - begin);
  std::ranges::replace_if(shown, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  throw InputError("in the " + label + ", at column " + std::to_string(columns(0) + 1) + ": " +
                   why + "\n  " + shown + "\n  " + std::string(columns(begin), ' ') + "^");
}

}  // namespace launchlab::model::check
