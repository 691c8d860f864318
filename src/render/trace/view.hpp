#pragma once

#include <string>

#include "model/trace/trace.hpp"
#include "results/trace_file.hpp"
#include "text/sink.hpp"

// A trace as text.
namespace launchlab::render {

void write_trace_table(Sink& output, const model::Trace& trace, const results::TraceView& view);
void write_trace_csv(Sink& output, const model::Trace& trace, const results::TraceView& view);

// "128 tasks, TeamPolicy(4, AUTO, 8), dynamic schedule"
std::string request_text(const model::Trace& trace);

// A paragraph on one back end: its verdicts, its launch, and the raw code that it amounts to.
std::string findings_text(const model::Trace& trace, const model::TraceRecord& record);

}  // namespace launchlab::render
