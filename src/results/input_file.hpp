#pragma once

#include <string>
#include <vector>

#include "results/import/import.hpp"

namespace launchlab::results {

struct InputFile {
  std::string path;
  std::string label;  // for the reader: "run.json", or "h100/sizes.json" from a folder
  ImportOptions options;
};

// The files that an argument stands for. It is FILE, PLATFORM=FILE or PLATFORM:APPLICATION=FILE,
// where FILE can also be a folder of .json files, or the name of shipped results or of a shipped
// trace. Throws InputError for an unknown name, or a folder with no such file.
std::vector<InputFile> files_named(const std::string& typed, ImportOptions options = {});

}  // namespace launchlab::results
