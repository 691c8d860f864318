#pragma once

#include <string>

#include "model/trace/trace.hpp"

namespace launchlab::render {

// One SVG document, with the back ends side by side. It can stand inside an HTML page. A recording
// is labelled as one, with its devices.
std::string trace_svg(const model::Trace& trace);

// What was asked for, as plain text: "256 tasks, RangePolicy(0, 256)"
std::string trace_title(const model::Trace& trace);

}  // namespace launchlab::render
