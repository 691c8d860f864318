#include "cli/command.hpp"
#include "render/catalogue.hpp"

namespace launchlab::cli {
namespace {

int run(const Arguments& arguments, io::Output& output) {
  output.write(render::backend_list(measure::backends(), arguments.format));
  return done;
}

const Registration registration({
    .order = 90,
    .name = "backends",
    .summary = "Say which back ends are built in, which can run here, and why not",
    .options = {},
    .formats = {"table", "csv", "json"},
    .examples = {"launchlab backends", "launchlab backends --format json"},
    .run = run,
});

}  // namespace
}  // namespace launchlab::cli
