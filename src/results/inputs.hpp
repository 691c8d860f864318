#pragma once

#include <string>
#include <vector>

#include "model/trace/trace.hpp"
#include "results/figure.hpp"
#include "results/input_file.hpp"
#include "results/result.hpp"

namespace launchlab::results {

// Where some of the results came from.
struct Origin {
  std::string file;
  std::vector<std::string> platforms;
  Run run;  // without its results
};

// Everything in the files of one report.
struct Inputs {
  std::vector<Origin> origins;
  std::vector<Result> results;  // launchlab's own, with repeats merged
  std::vector<Figure> figures;  // those and the imported ones
  std::vector<model::Trace> traces;
  bool traces_named = false;  // by the user, and not only brought by shipped results
  std::vector<std::string> notes;
};

// Tells each file's kind by its contents. Throws InputError, naming the file, for one that cannot
// be used.
Inputs read_inputs(const std::vector<InputFile>& files);

// The result files that one argument stands for, as one run on the first one's machine.
Run read_run(const std::string& typed);

}  // namespace launchlab::results
