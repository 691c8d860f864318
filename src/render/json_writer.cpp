#include "render/json_writer.hpp"

#include "io/json.hpp"

namespace launchlab::render {

JsonWriter::JsonWriter(io::Output& output, std::string_view kind) : output_(output) {
  const std::string start = io::json_text(io::json_document(kind));
  output_.write(start.substr(0, start.rfind("\n}")));
}

void JsonWriter::raw(std::string_view key, std::string_view json) {
  output_.print(",\n  \"{}\": {}", key, json);
}

void JsonWriter::number(std::string_view key, double value) { raw(key, io::Json(value).dump()); }

void JsonWriter::text(std::string_view key, std::string_view value) {
  raw(key, json_string(value));
}

std::string json_string(std::string_view text) {
  return io::Json(text).dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

}  // namespace launchlab::render
