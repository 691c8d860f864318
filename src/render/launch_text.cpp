#include "render/launch_text.hpp"

#include <fmt/core.h>

#include "render/text.hpp"

namespace launchlab::render {
namespace {

std::string counted_shape(const model::Dim3& shape, std::string_view noun) {
  if (shape.y == 1 && shape.z == 1) return counted(shape.x, noun);
  return fmt::format("{} {}s", shape_text(shape), noun);
}

std::string shape_json(const model::Dim3& shape) {
  return fmt::format("[{},{},{}]", shape.x, shape.y, shape.z);
}

}  // namespace

std::string shape_text(const model::Dim3& shape) {
  if (shape.z > 1) return fmt::format("{}x{}x{}", shape.x, shape.y, shape.z);
  return shape.y > 1 ? fmt::format("{}x{}", shape.x, shape.y) : std::to_string(shape.x);
}

std::string launch_text(const model::Launch& launch) {
  return counted_shape(launch.blocks(), "block") + " of " +
         counted_shape(launch.threads(), "thread");
}

std::string mapping_text(const model::Mapping& mapping) {
  return fmt::format("{}, {}, on {}", counted(mapping.tasks(), "task"),
                     name_of(mapping.distribution()), launch_text(mapping.launch()));
}

std::string coordinates_text(const model::Coordinates& at) {
  return fmt::format("blockIdx {}, threadIdx {}", to_string(at.block), to_string(at.thread));
}

std::string thread_members(const model::Launch& launch, model::Wide k) {
  const auto at = coordinates_of(launch, k);
  return fmt::format(R"("k": {}, "block": {}, "thread": {})", k, shape_json(at.block),
                     shape_json(at.thread));
}

std::string launch_json(const model::Launch& launch) {
  return fmt::format(R"({{"blocks": {}, "threads": {}}})", shape_json(launch.blocks()),
                     shape_json(launch.threads()));
}

void add_launch(JsonWriter& json, const model::Launch& launch, std::uint64_t tasks) {
  json.raw("launch", launch_json(launch));
  json.count("tasks", tasks);
}

void add_mapping(JsonWriter& json, const model::Mapping& mapping) {
  add_launch(json, mapping.launch(), mapping.tasks());
  json.text("distribution", name_of(mapping.distribution()));
}

}  // namespace launchlab::render
