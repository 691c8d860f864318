#include "results/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "io/text_file.hpp"
#include "model/error.hpp"
#include "model/names.hpp"
#include "render/text.hpp"
#include "results/applications.hpp"
#include "results/groups.hpp"
#include "results/merge.hpp"
#include "results/platforms.hpp"
#include "results/read.hpp"
#include "results/trace_file.hpp"

namespace launchlab::results {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_notes_on_a_file = 5;

template <class Item>
void append(std::vector<Item>& to, std::vector<Item> from) {
  if (to.empty()) return to.swap(from);
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

void add_run(Inputs& inputs, Run run, const std::string& label) {
  if (!run.complete) {
    inputs.notes.push_back(label + ": the run was interrupted, so results may be missing.");
  }
  std::set<std::string> platforms;
  for (const Result& result : run.results) platforms.insert(result.platform);
  append(inputs.results, std::exchange(run.results, {}));
  inputs.origins.push_back({label, {platforms.begin(), platforms.end()}, std::move(run)});
}

void add_import(Inputs& inputs, std::string_view text, const InputFile& file) {
  try {
    const auto import = looks_like_babelstream(text) ? import_babelstream : import_table;
    Imported found = import(text, fs::path(file.path).stem().string(), file.options);
    append(inputs.figures, std::move(found.figures));
    if (found.notes.size() > most_notes_on_a_file + 1) {
      found.notes[most_notes_on_a_file] =
          fmt::format("and {} more like that.", found.notes.size() - most_notes_on_a_file);
      found.notes.resize(most_notes_on_a_file + 1);
    }
    for (const auto& note : found.notes) inputs.notes.push_back(file.label + ": " + note);
  } catch (const InputError& error) {
    const std::string_view why = error.what();
    throw InputError(
        fmt::format("'{}'{} {}", file.path, why.starts_with("line ") ? "," : ":", why));
  }
}

// Two builds or machines under one name would be merged as repeats of each other.
void note_unlike_builds(Inputs& inputs) {
  std::map<std::string, std::set<std::string>> builds;
  for (const Origin& origin : inputs.origins) {
    const Machine& machine = origin.run.machine;
    for (const auto& platform : origin.platforms) {
      auto& seen = builds[platform];
      if (seen.insert(key_of({machine.cpu, machine.compiler, machine.kokkos_version})).second &&
          seen.size() == 2) {
        inputs.notes.push_back(platform +
                               " has results from more than one machine or build. To "
                               "keep them apart, name each file's platform: NAME=FILE.");
      }
    }
  }
}

// "OpenMP" in one row or file and "openmp" in another are one name, spelled as it first was.
void unify_letter_case(std::vector<Figure>& figures) {
  for (const auto name :
       {&Figure::problem, &Figure::family, &Figure::platform, &Figure::application}) {
    std::unordered_map<std::string, std::string> spellings;
    for (Figure& figure : figures) {
      figure.*name =
          spellings.try_emplace(model::lower_case(figure.*name), figure.*name).first->second;
    }
  }
}

void merge_own_results(Inputs& inputs) {
  auto& results = inputs.results;
  const auto empty = std::erase_if(results, [](const Result& result) { return result.size == 0; });
  if (empty > 0)
    inputs.notes.push_back("Left out for having size 0: " + render::counted(empty, "result") + ".");
  if (const auto failed = std::ranges::find(results, false, &Result::verified);
      failed != results.end()) {
    inputs.notes.push_back(fmt::format(
        "Not verified, and so not counted: {}, starting with {} {} for {} on {}.",
        render::counted(std::ranges::count(results, false, &Result::verified), "result"),
        failed->backend, failed->variant, problem_name(*failed), failed->platform));
  }
  const std::size_t before = results.size();
  results = merge_repeats(std::move(results));
  if (results.size() < before) {
    inputs.notes.push_back("Merged by taking the median: " +
                           render::counted(before - results.size(), "repeated result") + ".");
  }
}

}  // namespace

Inputs read_inputs(const std::vector<InputFile>& files) {
  Inputs inputs;
  std::vector<Run> runs;
  std::vector<std::string> labels;
  std::set<std::string> trace_paths;
  for (const InputFile& file : files) {
    const std::string text = io::read_text_file(file.path);
    if (model::trim(text).empty()) {
      throw InputError(fmt::format("'{}' is empty. Did the run that wrote it finish?", file.path));
    }
    if (!looks_like_json(text) && !file.path.ends_with(".json")) {
      add_import(inputs, text, file);
    } else if (auto run = parse_run(text, file.path)) {
      rename_platform(*run, file.options.platform);
      runs.push_back(std::move(*run));
      labels.push_back(file.label);
    } else {
      if (trace_paths.insert(file.path).second)
        inputs.traces.push_back(parse_trace(text, file.path));
      inputs.traces_named = inputs.traces_named || file.named;
    }
  }
  separate_devices(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) add_run(inputs, std::move(runs[i]), labels[i]);
  note_unlike_builds(inputs);
  merge_own_results(inputs);
  unify_letter_case(inputs.figures);
  auto figures = figures_of(inputs.results);
  append(figures, std::move(inputs.figures));
  inputs.figures = std::move(figures);
  return inputs;
}

Run read_run(const std::string& typed) {
  std::vector<Run> runs;
  for (const InputFile& file : files_named(typed)) {
    if (auto run = parse_run(io::read_text_file(file.path), file.path)) {
      rename_platform(*run, file.options.platform);
      runs.push_back(std::move(*run));
    }
  }
  if (runs.empty()) {
    throw InputError(
        fmt::format("'{}' holds only traces, which have no times. Give a file from 'launchlab "
                    "bench --output FILE.json'.",
                    typed));
  }
  separate_devices(runs);
  Run all = std::move(runs.front());
  for (std::size_t i = 1; i < runs.size(); ++i) {
    append(all.results, std::move(runs[i].results));
    all.complete = all.complete && runs[i].complete;
  }
  return all;
}

}  // namespace launchlab::results
