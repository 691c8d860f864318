#include "checker/verdict.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "io/json.hpp"
#include "render/escape.hpp"

namespace course {
namespace {

using launchlab::io::Json;
using launchlab::render::escape_markup;
using launchlab::render::escape_terminal;

std::ptrdiff_t count(const Verdict& verdict, Status status) {
  return std::ranges::count(verdict.checks, status, &Check::status);
}

const char* name_of(Status status) {
  if (status == Status::not_run) return "not run";
  return status == Status::passed ? "passed" : "failed";
}

// Each line through `escape`, which would take the line ends away.
std::string escape_lines(const std::string& text, std::string (*escape)(std::string_view)) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) result += escape(line) + '\n';
  return result;
}

std::string wrapped(const std::string& hint) {
  const std::string indent(10, ' ');
  std::istringstream words(escape_terminal(hint));
  std::string result;
  std::string line = indent;
  for (std::string word; words >> word; line += ' ' + word) {
    if (line != indent && line.size() + word.size() >= 96) {
      result += std::exchange(line, indent) + '\n';
    }
  }
  return result + line + '\n';
}

}  // namespace

bool Verdict::passed() const {
  return !checks.empty() && count(*this, Status::passed) == std::ssize(checks);
}

std::string as_text(const Verdict& verdict) {
  std::string text = escape_lines(verdict.output, escape_terminal);
  text += fmt::format("Exercise {}: {}{}\n", verdict.exercise, escape_terminal(verdict.file),
                      verdict.backend.empty() ? "" : " on " + verdict.backend);
  for (const Check& check : verdict.checks) {
    text += fmt::format("  {:<9}{}\n", name_of(check.status), check.name);
    if (!check.hint.empty()) text += wrapped(check.hint);
  }
  return text + fmt::format("{}: {} of {} checks passed.\n", verdict.passed() ? "Done" : "Not yet",
                            count(verdict, Status::passed), verdict.checks.size());
}

std::string as_json(const Verdict& verdict) {
  Json document = launchlab::io::json_document("exercise");
  document["exercise"] = verdict.exercise;
  document["file"] = verdict.file;
  document["backend"] = verdict.backend;
  document["passed"] = verdict.passed();
  document["checks"] = Json::array();
  for (const Check& check : verdict.checks) {
    document["checks"].push_back(
        {{"name", check.name}, {"status", name_of(check.status)}, {"hint", check.hint}});
  }
  document["output"] = verdict.output;
  return launchlab::io::json_text(document);
}

std::string as_junit(const Verdict& verdict) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"exercise {}\" file=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" "
      "skipped=\"{}\">\n",
      verdict.exercise, escape_markup(verdict.file), verdict.checks.size(),
      count(verdict, Status::failed), count(verdict, Status::not_run));
  for (const Check& check : verdict.checks) {
    xml += fmt::format(R"(    <testcase classname="exercise{}" name="{}">)", verdict.exercise,
                       escape_markup(check.name));
    if (check.status == Status::not_run) xml += "<skipped/>";
    if (check.status == Status::failed) {
      xml += fmt::format(R"(<failure message="{}"/>)", escape_markup(check.hint));
    }
    xml += "</testcase>\n";
  }
  xml += "    <system-out>" + escape_lines(verdict.output, escape_markup) +
         "</system-out>\n  </testsuite>\n</testsuites>\n";
  // An answer may print any bytes, and XML must be UTF-8. The JSON writer knows how to mend that.
  return Json::parse(launchlab::io::json_text(xml));
}

}  // namespace course
