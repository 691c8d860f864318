#include "io/text_file.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "model/error.hpp"

namespace launchlab::io {
namespace {

std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  std::string text;
  std::array<char, 1 << 16> block{};
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  bool valid = reinterpret_cast<std::ptrdiff_t>(converter) != -1;
  if (!valid) return std::nullopt;
  while (valid && in_left > 0) {
    char* out = block.data();
    std::size_t out_left = block.size();
    const auto status = iconv(converter, &in, &in_left, &out, &out_left);
    valid = status != static_cast<std::size_t>(-1) || errno == E2BIG;
    text.append(block.data(), out);
  }
  iconv_close(converter);
  return valid ? std::optional(std::move(text)) : std::nullopt;
}

bool is_ascii(std::string_view bytes) {
  unsigned char seen = 0;
  for (const char c : bytes) seen |= static_cast<unsigned char>(c);
  return seen < 0x80;
}

// Without a BOM, UTF-16 shows by the zero byte in its first character.
const char* utf16_order(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0')) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0')) return "UTF-16BE";
  return nullptr;
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

struct Closer {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};

}  // namespace

std::string decode_text(std::string bytes, const std::string& name) {
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    throw InputError(fmt::format(
        "'{}' is compressed, or a spreadsheet's own format. Unpack it, or save it as text.", name));
  }
  std::optional<std::string> text;
  if (const char* order = utf16_order(bytes)) {
    text = to_utf8(bytes, order);
  } else if (is_ascii(bytes)) {
    text = std::move(bytes);
  } else {
    for (const char* encoding : {"UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
      if (!text) text = to_utf8(bytes, encoding);
    }
  }
  if (!text || text->find('\0') != std::string::npos) {
    throw InputError(fmt::format("'{}' is not a text file. Save it as UTF-8 text.", name));
  }
  while (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
  unify_line_ends(*text);
  return std::move(*text);
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
  const auto unreadable = [&path] {
    return InputError(
        fmt::format("cannot read '{}': {}. Check the file's path.", path, std::strerror(errno)));
  };
  const std::unique_ptr<std::FILE, Closer> file(path == "-" ? stdin
                                                            : std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable();
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t got = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), got);
    if (bytes.size() > max_bytes) {
      throw InputError(
          fmt::format("'{}' is over the limit of {} MiB. Split it, or check that it "
                      "is the file you meant.",
                      path, max_bytes >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return decode_text(std::move(bytes), path);
}

}  // namespace launchlab::io
