#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/json_writer.hpp"

// JSON written a row at a time, so that a large report never stands in memory as a document.
namespace launchlab::render {

// A list with an item on each line.
class JsonList {
 public:
  JsonList(JsonWriter& writer, io::Output& output, std::string_view key) : output_(output) {
    writer.raw(key, "[");
  }

  void add(std::string_view json) {
    output_.write(empty_ ? "\n    " : ",\n    ");
    output_.write(json);
    empty_ = false;
  }

  void close() { output_.write(empty_ ? "]" : "\n  ]"); }

 private:
  io::Output& output_;
  bool empty_ = true;
};

inline void write_strings(JsonWriter& writer, io::Output& output, std::string_view key,
                          const std::vector<std::string>& strings) {
  JsonList list(writer, output, key);
  for (const auto& text : strings) list.add(json_string(text));
  list.close();
}

inline std::string json_number(std::optional<double> value) {
  return value ? fmt::format("{}", *value) : "null";
}

}  // namespace launchlab::render
