#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/json.hpp"
#include "render/table.hpp"

namespace launchlab::render {

// Objects with the keys of `model`, a row each. Null is an empty cell, and a list its length.
inline std::string csv_of(const io::Json& model, const std::vector<io::Json>& objects) {
  std::vector<Column> columns;
  for (const auto& item : model.items()) columns.push_back({item.key()});
  Table table(columns);
  for (const auto& object : objects) {
    std::vector<std::string> row;
    for (const auto& value : object) {
      if (value.is_string()) {
        row.push_back(value.get<std::string>());
      } else if (value.is_array()) {
        row.push_back(std::to_string(value.size()));
      } else {
        row.push_back(value.is_null() ? "" : value.dump());
      }
    }
    table.add(std::move(row));
  }
  return table.csv();
}

}  // namespace launchlab::render
