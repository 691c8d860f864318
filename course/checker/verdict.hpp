#pragma once

#include <string>
#include <vector>

namespace course {

enum class Status { passed, failed, not_run };

struct Check {
  std::string name;
  Status status = Status::not_run;
  std::string hint = {};
};

struct Verdict {
  int exercise = 0;
  std::string file;
  std::string backend;  // empty if the answer never started
  std::vector<Check> checks;
  std::string output;  // the start of what the compiler or the answer printed

  bool passed() const;
};

std::string as_text(const Verdict& verdict);
std::string as_json(const Verdict& verdict);
std::string as_junit(const Verdict& verdict);

}  // namespace course
