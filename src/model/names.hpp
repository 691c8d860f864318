#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

// Looking up what a user typed in a list of known names.
namespace launchlab::model {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

// Text from the user as a message shows it: in quotes, shortened, with no control characters.
std::string in_quotes(std::string_view text);

// The known name that `typed` is most likely a slip for; empty if none is near.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& known);

// "unknown kernel 'saxpi'. Did you mean 'saxpy'? Choose from: saxpy, dot."
std::string unknown_name_message(std::string_view what, std::string_view typed,
                                 const std::vector<std::string>& known);

// The position of `typed` in `known`, whatever its letter case and with '_' for '-'. Throws
// InputError if it is not there.
std::size_t choose(std::string_view what, std::string_view typed,
                   const std::vector<std::string>& known);

// The same for a table whose rows have a `name`.
template <class Table>
const auto& find_named(std::string_view what, std::string_view typed, const Table& table) {
  std::vector<std::string> known;
  known.reserve(std::size(table));
  for (const auto& row : table) known.emplace_back(row.name);
  return table[choose(what, typed, known)];
}

}  // namespace launchlab::model
