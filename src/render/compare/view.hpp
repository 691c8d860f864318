#pragma once

#include <string>

#include "io/output.hpp"
#include "results/compare.hpp"

// What `compare` writes.
namespace launchlab::render {

// `format` is table, markdown or csv.
void write_comparison_text(io::Output& output, const results::Comparison& comparison,
                           const std::string& format);

void write_comparison_json(io::Output& output, const results::Comparison& comparison);

}  // namespace launchlab::render
