#pragma once

#include <string>

#include "io/output.hpp"
#include "results/report.hpp"

// What `report` writes.
namespace launchlab::render {

// Without `all`, only the problems that the verdict rests on get a table.
void write_report_text(io::Output& output, const results::Report& report, bool markdown, bool all);

// The long form that `report` and p3-analysis read.
void write_report_csv(io::Output& output, const results::Study& study);

void write_report_json(io::Output& output, const results::Report& report);

// One page that needs no other file, and runs no script.
void write_report_html(io::Output& output, const results::Report& report);

// Each kernel's main applications against the ceiling, on each platform.
std::string headline_svg(const results::Study& study);

}  // namespace launchlab::render
