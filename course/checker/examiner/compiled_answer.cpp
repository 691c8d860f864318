#include "checker/examiner/compiled_answer.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "checker/cuda/cases.hpp"
#include "checker/cuda/costs.hpp"
#include "checker/examiner/supervise.hpp"
#include "checker/failure.hpp"
#include "host/output.hpp"
#include "host/signals.hpp"
#include "host/stopwatch.hpp"
#include "host/text_file.hpp"
#include "model/error.hpp"
#include "simulator/program/run.hpp"

namespace course {
namespace {

namespace host = launchlab::host;
namespace simulator = launchlab::simulator;

constexpr std::size_t max_answer_bytes = std::size_t{1} << 20;
constexpr double seconds_to_compile = 300;
// Some thirty times what the busiest block of any solution runs.
constexpr std::uint64_t instructions_a_block = 5'000'000;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// kokkos/host_names.hpp says why.
std::string with_host_spaces_renamed(std::string text) {
  const auto rename = [&](const std::string& before, const char* space, const char* after = "") {
    text = replaced(text, before + space + after, before + "NamedHostSpace" + after);
  };
  for (const char* after : {">", ",", "()", "{}"}) rename("::", "HostSpace", after);
  rename("", "HostSpace::execution_space");
  rename("", "DefaultHostExecutionSpace");
  for (const char* space : {"OpenMP", "Serial", "Threads"}) {
    rename("Kokkos::", space);
    rename("Policy<", space);
    rename("= ", space, ";");
  }
  return replaced(text, "create_mirror_view(", "create_named_mirror_view(");
}

// For a compiler or a program to call as it works. It throws once the time is up.
simulator::Activity deadline(const char* who, double seconds) {
  return [=, clock = host::Stopwatch()](const std::string& /*doing*/) {
    if (clock.seconds() > seconds || host::pending_interrupt() != 0) {
      fail("{} was still running after {} s.", who, seconds);
    }
  };
}

}  // namespace

std::string read_answer(const std::string& file) {
  return host::read_text_file(file == "-" ? "./-" : file, max_answer_bytes) + '\n';
}

bool can_simulate_kokkos() { return std::filesystem::exists(COURSE_BUILD "/course_gpu"); }

void add_failed_build(const std::string& check, const std::string& messages, Verdict& verdict) {
  std::string hint;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    const bool about_build = line.starts_with('[') || line.starts_with("FAILED:") ||
                             line.starts_with("ninja:") || line.find("***") != line.npos ||
                             line.find(" -o ") != line.npos || line.ends_with("nvcc says:");
    if (about_build) continue;
    line = line.substr(0, 400);
    const bool is_error = line.find("error") != line.npos && line.find(": ") != line.npos;
    if (hint.empty() && (is_error || line.find("undefined ref") != line.npos)) hint = line;
    verdict.add_output(line + '\n');
  }
  if (hint.empty()) hint = messages.substr(0, std::min<std::size_t>(messages.find('\n'), 400));
  // Such an error is in the code that calls the answer.
  for (const char* caller : {"/submit.hpp:", "/simulated.cpp:", "/driver.hpp(", "/main.cu("}) {
    if (hint.find(caller) == hint.npos) continue;
    hint =
        "the checker cannot call `answer`. Keep the name and the parameters that it has in the "
        "exercise, and close each brace.";
  }
  if (hint.ends_with("reference to 'Array' is ambiguous")) {
    hint += ". Kokkos has an Array too, so move `using namespace Kokkos` inside your functions.";
  }
  verdict.checks.push_back({check, Status::failed, hint});
}

CompiledAnswer::CompiledAnswer(int exercise, Language language, const std::string& file)
    : source_(folder_.path(language == Language::cuda ? cuda::staged_name : "answer.hpp")) {
  compiled_.exercise = exercise;
  compiled_.language = language;
  compiled_.file = file;
  const std::string text = read_answer(file);
  try {
    const std::string warnings =
        language == Language::cuda ? compile_cuda(text) : compile_kokkos(text);
    compiled_.add_output(replaced(warnings, source_, file));
    compiled_.checks.push_back({"compiles", Status::passed});
  } catch (const Failure& failure) {
    add_failed_build("compiles", replaced(failure.what(), source_, file), compiled_);
  }
}

std::string CompiledAnswer::compile_kokkos(const std::string& text) {
  if (!can_simulate_kokkos()) {
    throw launchlab::UnavailableError("this exercise needs Kokkos, and this build has none.");
  }
  const std::string renamed = with_host_spaces_renamed(text);
  try {
    return compile_library(renamed);
  } catch (const Failure&) {
    if (renamed == text) throw;
    // The fault may be in the new names, and an error must quote the student's own words.
    return compile_library(text);
  }
}

std::string CompiledAnswer::compile_library(const std::string& text) {
  host::write_file(source_, text);
  host::write_file(folder_.path("staged.hpp"),
                   fmt::format("constexpr int staged_exercise = {};\n#include \"answer.hpp\"\n",
                               compiled_.exercise));
  program_ = folder_.path("answer.so");
  const std::string build = COURSE_BUILD;
  const std::string source = COURSE_SOURCE "/checker/programs/simulated.cpp";
  const std::string object = folder_.path("answer.o");
  const auto check_time = deadline("the compiler", seconds_to_compile);
  std::string messages;
  // In two steps, or the compiler would link ThreadSanitizer's own library.
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {COURSE_COMPILER, "@" + build + "/answer_flags", "-include", build + "/prelude.hpp",
            "-I" + folder_.path(), "-c", source, "-o", object},
           {COURSE_COMPILER, "-shared", "-Wl,-Bsymbolic-functions", object, "-o", program_}}) {
    host::Process compiler(command, host::Process::tool, {"TMPDIR=" + folder_.path(), "LC_ALL=C"});
    std::optional<int> status;
    while (!(status = compiler.wait(messages, std::chrono::milliseconds(50)))) {
      check_time("");
      messages.resize(std::min(messages.size(), max_answer_bytes));
    }
    if (*status != 0) throw Failure(messages);
  }
  return messages;
}

std::string CompiledAnswer::compile_cuda(const std::string& text) {
  host::write_file(source_, text);
  const std::string main = folder_.path("main.cu");
  host::write_file(
      main, fmt::format("#define main students_main\n#include \"{}\"\n#undef main\n"
                        "#include \"checker/cuda/driver.hpp\"\n"
                        "int main(int, char** words) {{ course::drive<{}>(answer, words); }}\n",
                        cuda::staged_name, compiled_.exercise));
  try {
    // A main may end without a return, but not under another name.
    const auto compiled =
        simulator::compile({.files = {main},
                            .include_folders = {COURSE_SOURCE},
                            .nvcc_flags = {"-diag-suppress=940", "-Xcompiler=-Wno-return-type"},
                            .runtime = COURSE_CUDA_RUNTIME},
                           folder_, deadline("nvcc", seconds_to_compile));
    program_ = compiled.program;
    return compiled.warnings.empty() ? "" : compiled.warnings + '\n';
  } catch (const launchlab::InputError& error) {
    throw Failure(error.what());
  }
}

void CompiledAnswer::run_cuda(double seconds_a_case, Verdict& verdict) const {
  verdict.backend = "cuda";
  const std::string result = folder_.path("result");
  bool timed_out = false;
  for (const cuda::Case& one : cuda::cases_for(verdict.exercise)) {
    const bool right_so_far = verdict.passed();
    Check& check = verdict.checks.emplace_back(Check{one.name});
    if (timed_out) continue;
    simulator::Run run{.program = program_,
                       .arguments = {result, std::to_string(one.rows), std::to_string(one.columns)},
                       .budget = instructions_a_block,
                       .timeout_seconds = 0,
                       .activity = deadline("the answer", seconds_a_case),
                       .echo = [&](std::string_view text) { verdict.add_output(text); }};
    for (const std::string& input : one.inputs) {
      run.arguments.push_back(folder_.path(fmt::format("input{}", run.arguments.size())));
      std::ofstream(run.arguments.back(), std::ios::binary) << input;
    }
    std::filesystem::remove(result);
    try {
      timed_out = true;
      auto simulation = simulator::simulate(run);
      timed_out = false;
      std::ostringstream bytes;
      bytes << std::ifstream(result, std::ios::binary).rdbuf();
      check.note = one.check({std::move(simulation), bytes.str(), right_so_far});
      check.status = Status::passed;
    } catch (const Failure& failure) {
      check = {one.name, Status::failed, failure.what()};
    }
  }
}

Verdict CompiledAnswer::judge(double seconds_a_case) const {
  Verdict verdict = compiled_;
  if (!verdict.passed()) return verdict;
  if (verdict.language == Language::cuda) {
    run_cuda(seconds_a_case, verdict);
  } else {
    supervise({COURSE_BUILD "/course_gpu", program_, source_}, seconds_a_case, verdict);
  }
  return verdict;
}

}  // namespace course
