#include "io/json.hpp"

#include <algorithm>

namespace launchlab::io {
namespace {

std::string compact(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append(std::string& text, const Json& value, std::size_t indent) {
  const bool flat =
      !value.is_object() &&
      std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_primitive(); });
  if (flat || value.empty()) {
    text += compact(value);
    return;
  }
  text += value.is_object() ? '{' : '[';
  const char* separator = "\n";
  for (auto item = value.begin(); item != value.end(); ++item) {
    text.append(separator).append(indent + 2, ' ');
    if (value.is_object()) text += compact(item.key()) + ": ";
    append(text, item.value(), indent + 2);
    separator = ",\n";
  }
  text.append("\n").append(indent, ' ') += value.is_object() ? '}' : ']';
}

}  // namespace

Json json_document(std::string_view kind) { return {{"schema", json_schema}, {"kind", kind}}; }

std::string json_text(const Json& document) {
  std::string text;
  append(text, document, 0);
  return text + '\n';
}

}  // namespace launchlab::io
