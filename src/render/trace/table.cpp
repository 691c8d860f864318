#include "text/table.hpp"

#include <algorithm>
#include <sstream>

#include "render/trace/view.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace launchlab::render {
namespace {

using Tasks = std::vector<std::uint64_t>;
using Lines = std::vector<std::string>;

constexpr std::size_t most_rows = 128;
constexpr std::size_t first_rows = 40;
constexpr std::size_t last_rows = 8;
constexpr std::size_t rows_a_page = 10'000;
constexpr std::size_t title_lines = 2;

Tasks tasks_to_list(const model::Trace& trace, const results::TraceView& view) {
  const bool too_many = !view.all && trace.request.tasks > results::most_saved_tasks;
  if (!view.picks() && (view.summary || too_many)) return {};
  Tasks tasks;
  for (std::uint64_t task = 0; task < trace.known_tasks(); ++task) {
    const auto picked = [&](const auto& record) { return view.picked(task, record.visits[task]); };
    if (std::ranges::any_of(trace.records, picked)) tasks.push_back(task);
  }
  return tasks;
}

// As many coordinates as the shape has dimensions.
std::string position_text(const model::Dim3& at, const model::Dim3& shape) {
  if (shape.z > 1) return fmt::format("{},{},{}", at.x, at.y, at.z);
  return shape.y > 1 ? fmt::format("{},{}", at.x, at.y) : std::to_string(at.x);
}

// A heading above the table's lines, all of one width.
Lines panel(const std::string& heading, const Lines& titles, const std::vector<Lines>& rows) {
  std::vector<Column> columns;
  for (const auto& title : titles) columns.push_back({title, Align::right});
  Table table(columns);
  for (const auto& row : rows) table.add(row);
  Lines lines{escape_terminal(heading)};
  std::istringstream text(table.text());
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  std::size_t width = 0;
  for (const auto& line : lines) width = std::max(width, display_width(line));
  for (auto& line : lines) line.append(width - display_width(line), ' ');
  return lines;
}

Lines task_panel(const model::TraceRequest& request, const Tasks& tasks) {
  std::vector<Lines> rows;
  for (const std::uint64_t task : tasks) {
    Lines& row = rows.emplace_back(Lines{std::to_string(task)});
    const auto indices = indices_of(request, task);
    for (std::size_t d = 0; d < request.extents.size(); ++d) {
      row.push_back(std::to_string(indices.at(d)));
    }
  }
  return panel("", {"task", "i0", "i1", "i2"}, rows);
}

// Table leaves out the columns that a back end has nothing for.
Lines record_panel(const model::TraceRequest& request, const model::TraceRecord& record,
                   const Tasks& tasks) {
  const auto launch = launch_of(request, record);
  std::vector<Lines> rows;
  for (const std::uint64_t task : tasks) {
    const model::Visit& visit = record.visits[task];
    Lines& row = rows.emplace_back(6);
    if (!record.exactly_once()) row[5] = std::to_string(visit.count);
    if (visit.count == 0) continue;
    if (launch) {
      const auto at = coordinates_of(*launch, visit.k);
      row[0] = position_text(at.block, launch->blocks());
      row[1] = position_text(at.thread, launch->threads());
    }
    if (record.on_gpu) {
      row[2] = std::to_string(visit.warp);
      row[3] = std::to_string(visit.lane);
    }
    row[4] = std::to_string(visit.unit);
  }
  return panel(record.backend,
               {"block", "thread", "warp", "lane", record.on_gpu ? "SM" : "CPU", "times"}, rows);
}

Lines side_by_side(const model::Trace& trace, const Tasks& tasks) {
  Lines lines = task_panel(trace.request, tasks);
  for (const auto& record : trace.records) {
    const Lines right = record_panel(trace.request, record, tasks);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i].append(" | ").append(right[i]);
  }
  for (auto& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

void write_rows(Sink& output, const model::Trace& trace, Tasks tasks, bool all) {
  std::size_t hidden = 0;
  if (!all && tasks.size() > most_rows) {
    hidden = tasks.size() - first_rows - last_rows;
    tasks.erase(tasks.begin() + first_rows, tasks.end() - last_rows);
  }
  for (auto page = tasks.begin(); page != tasks.end();) {
    const auto end = page + std::min<std::ptrdiff_t>(rows_a_page, tasks.end() - page);
    Lines lines = side_by_side(trace, {page, end});
    if (hidden > 0) {
      lines.insert(lines.begin() + title_lines + first_rows,
                   "... " + counted(hidden, "task") + " left out; --all lists them ...");
    }
    output.print("\n{}\n", joined(lines, "\n"));
    page = end;
  }
}

}  // namespace

void write_trace_table(Sink& output, const model::Trace& trace, const results::TraceView& view) {
  output.print("{}\n", request_text(trace));
  if (trace.recording) output.write("This is a recording: nothing ran on this machine just now.\n");
  const Tasks tasks = tasks_to_list(trace, view);
  write_rows(output, trace, tasks, view.all);
  if (tasks.empty() && view.thread) output.print("\nThread {} did no task.\n", *view.thread);
  if (trace.known_tasks() < trace.request.tasks) {
    output.print("\nThe file lists only the first {}.\n", counted(trace.known_tasks(), "task"));
  } else if (tasks.empty() && trace.request.tasks > 0 && !view.summary && !view.picks()) {
    output.write("\nToo many tasks for rows. Ask with --task T, --thread K or --format csv.\n");
  }
  for (const auto& record : trace.records) output.print("\n{}", findings_text(trace, record));
}

}  // namespace launchlab::render
