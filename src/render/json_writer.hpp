#pragma once

#include <string>
#include <string_view>

#include "io/output.hpp"
#include "model/launch.hpp"

namespace launchlab::render {

// A JSON document written as it goes, for what io::Json cannot hold: lists too long for memory,
// and whole numbers past 2^64.
class JsonWriter {
 public:
  JsonWriter(io::Output& output, std::string_view kind);

  // The caller writes the value to the output, or the rest of it after `json`.
  void raw(std::string_view key, std::string_view json);

  void count(std::string_view key, model::Wide value) { raw(key, model::to_string(value)); }
  void flag(std::string_view key, bool value) { raw(key, value ? "true" : "false"); }
  void number(std::string_view key, double value);
  void text(std::string_view key, std::string_view value);

  void finish() { output_.write("\n}\n"); }

 private:
  io::Output& output_;
};

std::string json_string(std::string_view text);

}  // namespace launchlab::render
