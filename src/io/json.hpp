#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace launchlab::io {

// Keys stay in the order in which they were set.
using Json = nlohmann::ordered_json;

inline constexpr int json_schema = 1;

// {"schema": 1, "kind": KIND}: the start of every document that launchlab writes.
Json json_document(std::string_view kind);

// Indented, with each array of plain values on one line, and a final newline.
std::string json_text(const Json& document);

}  // namespace launchlab::io
