#include "names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "error.hpp"

namespace launchlab::model {
namespace {

constexpr std::size_t longest_shown = 80;

std::string canonical(std::string_view text) {
  std::string name = lower_case(trim(text));
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const auto first = text.find_first_not_of(blank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min(text.size(), longest_shown);
  // Back up to the start of a UTF-8 character.
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown = "'";
  for (const char c : text.substr(0, length)) {
    shown += std::iscntrl(static_cast<unsigned char>(c)) != 0 ? '?' : c;
  }
  return shown + (length < text.size() ? "...'" : "'");
}

std::string nearest_name(std::string_view typed, const std::vector<std::string>& known) {
  const std::string wanted = canonical(typed.substr(0, longest_shown));
  std::string best;
  std::size_t least = std::max<std::size_t>(2, wanted.size() / 3) + 1;
  for (const auto& name : known) {
    const std::string candidate = canonical(name);
    std::size_t distance = edit_distance(wanted, candidate);
    if (wanted.size() >= 3 && (candidate.starts_with(wanted) || wanted.starts_with(candidate))) {
      distance = std::min<std::size_t>(distance, 2);
    }
    if (distance < least && distance < wanted.size()) {
      least = distance;
      best = name;
    }
  }
  return best;
}

std::string unknown_name_message(std::string_view what, std::string_view typed,
                                 const std::vector<std::string>& known) {
  std::string message = "unknown " + std::string(what) + " " + in_quotes(typed) + ".";
  if (const auto near = nearest_name(typed, known); !near.empty()) {
    message += " Did you mean " + in_quotes(near) + "?";
  }
  const char* separator = " Choose from: ";
  for (const auto& name : known) {
    message += separator;
    message += name;
    separator = ", ";
  }
  return known.empty() ? message : message + ".";
}

std::size_t choose(std::string_view what, std::string_view typed,
                   const std::vector<std::string>& known) {
  const std::string wanted = canonical(typed);
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (canonical(known[i]) == wanted) return i;
  }
  throw InputError(unknown_name_message(what, typed, known));
}

}  // namespace launchlab::model
