#include "parse.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "error.hpp"
#include "names.hpp"

namespace launchlab::model {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

class CountParser {
 public:
  explicit CountParser(std::string_view typed) : typed_(typed) {}

  Wide parse() const {
    std::string text = lower_case(trim(typed_));
    replace_all(text, "**", "^");
    replace_all(text, "e+", "e");
    if (text.starts_with('-')) refuse("is negative. Counts start at 0.");
    if (text.starts_with('+')) text.erase(0, 1);
    const std::string_view view = text;
    if (const auto caret = view.find('^'); caret != std::string_view::npos) {
      return adjusted_power(view.substr(0, caret), view.substr(caret + 1));
    }
    return decimal(view);
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw InputError(in_quotes(typed_) + " " + why);
  }
  [[noreturn]] void malformed() const {
    refuse("is not a count. Write it like 1000000, 1e6, 2^20 or 1_000_000.");
  }
  [[noreturn]] void too_large() const { refuse("is too large. Use a count below 2^64."); }

  Wide times(Wide a, Wide b) const {
    Wide product = 0;
    if (__builtin_mul_overflow(a, b, &product)) too_large();
    return product;
  }

  Wide plus(Wide a, Wide b) const {
    if (a + b < a) too_large();
    return a + b;
  }

  // A comma must stand before three digits, so that the shape 2,3 is never read as 23.
  Wide digits(std::string_view text) const {
    text = trim(text);
    if (text.empty()) malformed();
    Wide value = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      const bool inside = i > 0 && i + 1 < text.size();
      if (c >= '0' && c <= '9') {
        value = plus(times(value, 10), static_cast<Wide>(c - '0'));
      } else if (c == ',') {
        if (!inside || std::min(text.find(',', i + 1), text.size()) != i + 4) malformed();
      } else if (!inside || (c != '_' && c != '\'')) {
        malformed();
      }
    }
    return value;
  }

  Wide power(Wide base, Wide exponent) const {
    if (base <= 1) return exponent == 0 ? 1 : base;
    Wide value = 1;
    for (Wide i = 0; i < exponent; ++i) value = times(value, base);
    return value;
  }

  Wide adjusted_power(std::string_view base, std::string_view rest) const {
    const auto sign = rest.find_first_of("+-");
    const Wide value = power(digits(base), digits(rest.substr(0, sign)));
    if (sign == std::string_view::npos) return value;
    const Wide adjustment = digits(rest.substr(sign + 1));
    if (rest[sign] == '+') return plus(value, adjustment);
    if (adjustment > value) refuse("is negative. Counts start at 0.");
    return value - adjustment;
  }

  Wide decimal(std::string_view text) const {
    const auto e = text.find('e');
    const Wide exponent = e == std::string_view::npos ? 0 : digits(text.substr(e + 1));
    const std::string_view mantissa = text.substr(0, e);
    const auto point = mantissa.find('.');
    const Wide whole = times(digits(mantissa.substr(0, point)), power(10, exponent));
    if (point == std::string_view::npos) return whole;

    std::string_view fraction = mantissa.substr(point + 1);
    if (fraction.find_first_not_of("0123456789") != std::string_view::npos) malformed();
    if (exponent == 0 && fraction.size() == 3) {
      refuse("could be a fraction or thousands. Write it without the point.");
    }
    while (fraction.ends_with('0')) fraction.remove_suffix(1);
    if (fraction.empty()) return whole;
    if (fraction.size() > exponent) refuse("is not a whole number. Round it.");
    return plus(whole, times(digits(fraction), power(10, exponent - fraction.size())));
  }

  std::string_view typed_;
};

std::string_view without_brackets(std::string_view text) {
  text = trim(text);
  if (text.starts_with("dim3")) text = trim(text.substr(4));
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1])) {
      return trim(text.substr(1, text.size() - 2));
    }
  }
  return text;
}

}  // namespace

Wide parse_wide_count(std::string_view text) { return CountParser(text).parse(); }

std::uint64_t parse_count(std::string_view text) {
  const Wide value = parse_wide_count(text);
  if (value > std::numeric_limits<std::uint64_t>::max()) {
    throw InputError(in_quotes(text) + " is too large. Use a count below 2^64.");
  }
  return static_cast<std::uint64_t>(value);
}

std::vector<std::uint64_t> parse_extents(std::string_view text) {
  const auto refuse = [text](const std::string& why) {
    return InputError(in_quotes(text) + " " + why +
                      " Write one to three counts, like 256, 2x3 or 2,3,1.");
  };
  std::string list = lower_case(without_brackets(text));
  replace_all(list, "×", ",");
  replace_all(list, "x", ",");
  if (list.find_first_of(",^*") == std::string::npos) {
    const auto both_blank = [](char a, char b) { return a == ' ' && b == ' '; };
    list.erase(std::unique(list.begin(), list.end(), both_blank), list.end());
    replace_all(list, " ", ",");
  }

  std::vector<std::uint64_t> extents;
  for (std::size_t begin = 0; begin <= list.size();) {
    const auto end = std::min(list.find(',', begin), list.size());
    const auto part = trim(std::string_view(list).substr(begin, end - begin));
    if (part.empty() || extents.size() == 3) throw refuse("is not a shape.");
    if (!extents.empty() && part.size() == 3 && part[0] == '0') {
      throw refuse("looks like one number, but commas part the dimensions of a shape.");
    }
    extents.push_back(parse_count(part));
    begin = end + 1;
  }
  return extents;
}

Dim3 parse_shape(std::string_view text) {
  auto extents = parse_extents(text);
  extents.resize(3, 1);
  return {extents[0], extents[1], extents[2]};
}

}  // namespace launchlab::model
