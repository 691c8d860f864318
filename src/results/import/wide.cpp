// A row for each platform, and a column for each application.
#include <set>

#include <fmt/core.h>

#include "model/names.hpp"
#include "results/import/sheet.hpp"

namespace launchlab::results {

void read_wide(Sheet& sheet) {
  const Row& header = sheet.header;
  const auto& rows = sheet.rows;
  // A data frame's export numbers its rows in a first column with no name.
  const bool numbered = header.at(0).empty() && !rows.empty() &&
                        !looks_like_number(rows[0]->at(1)) && !means_unsupported(rows[0]->at(1));
  const std::size_t names = numbered ? 1 : 0;
  std::set<std::string_view> seen;
  for (std::size_t c = names + 1; c < header.cells.size(); ++c) {
    if (header.at(c).empty() || seen.insert(header.at(c)).second) continue;
    throw InputError(
        fmt::format("line {}: two columns are named {}. Give each application one "
                    "column, under a single header row.",
                    header.line, model::in_quotes(header.at(c))));
  }
  for (const Row* row : rows) {
    for (std::size_t c = names + 1; c < row->cells.size(); ++c) sheet.numbers.learn(row->at(c));
  }
  const Better better = sheet.asked_direction();
  sheet.each_row([&](const Row& row) {
    // The first row enters every application; the others cost only what they hold.
    const std::size_t width = (&row == rows[0] ? header : row).cells.size();
    for (std::size_t c = names + 1; c < width; ++c) {
      if (header.at(c).empty() && row.at(c).empty()) continue;
      sheet.add(row.at(names), header.at(c), row.at(c), better);
    }
  });
}

}  // namespace launchlab::results
