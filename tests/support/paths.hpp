#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace launchlab::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();

// A folder that lasts as long as this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(std::string_view name = "") const { return (folder_ / name).string(); }

  // Writes a file, byte for byte, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

std::string read_bytes(const std::filesystem::path& path);

}  // namespace launchlab::test
