#include "model/parse.hpp"

#include <gmock/gmock.h>

#include "model/random_launch.hpp"
#include "support/errors.hpp"

namespace launchlab::model {
namespace {

using testing::HasSubstr;

std::string count_error(const std::string& text) {
  return test::error_of([&text] { parse_count(text); });
}

std::string shape_error(const std::string& text) {
  return test::error_of([&text] { parse_shape(text); });
}

std::string in_threes(std::string digits, const std::string& separator) {
  for (auto at = digits.size(); at > 3;) digits.insert(at -= 3, separator);
  return digits;
}

TEST(Parse, EverySpellingOfACountReadsTheSame) {
  Dice dice(11);
  for (int round = 0; round < 500; ++round) {
    const std::uint64_t count = dice.bits() >> dice.between(0, 63);
    const std::string digits = std::to_string(count);
    const std::uint64_t bits = dice.between(0, 63);
    const std::uint64_t power = std::uint64_t{1} << bits;
    const std::string gap =
        (count < power ? "-" : "+") + std::to_string(count < power ? power - count : count - power);
    const std::string scientific = digits.substr(0, 1) + "." + digits.substr(1) + "0" +
                                   dice.pick<std::string>({"e", "E", "e+", "E+0"}) +
                                   std::to_string(digits.size() - 1);
    for (const std::string& text :
         {digits, " +" + digits + "\r\n", scientific, "2^" + std::to_string(bits) + gap,
          "2**" + std::to_string(bits) + gap,
          in_threes(digits, dice.pick<std::string>({",", "_", "'"}))}) {
      ASSERT_EQ(parse_count(text), count) << text;
    }
  }
}

TEST(Parse, EverySpellingOfAShapeReadsTheSame) {
  Dice dice(12);
  for (int round = 0; round < 500; ++round) {
    const auto separator = dice.pick<std::string>({",", ", ", "x", "X", " x ", "×", " ", "  "});
    std::vector<std::uint64_t> extents(dice.between(1, 3));
    std::string text;
    for (auto& extent : extents) {
      extent = dice.bits() >> dice.between(30, 63);
      text.append(text.empty() ? "" : separator).append(std::to_string(extent));
    }
    const auto [open, close] = dice.pick<std::pair<std::string, std::string>>(
        {{"", ""}, {"(", ")"}, {"[ ", " ]"}, {"dim3{", "}"}});
    text.insert(0, open).append(close);
    ASSERT_EQ(parse_extents(text), extents) << text;
  }
  EXPECT_EQ(parse_shape("2^20,1e3"), (Dim3{1 << 20, 1000, 1}));
}

TEST(Parse, CountsEndAt64BitsAndThreadsAt128) {
  EXPECT_EQ(parse_count("2^64-1"), UINT64_MAX);
  EXPECT_EQ(to_string(parse_wide_count("2^72")), "4722366482869645213696");
  for (const char* text : {"2^64", "2^128", "1e39", "9^99999999999", "1e99999999999"}) {
    EXPECT_THAT(count_error(text), HasSubstr("too large")) << text;
  }
}

TEST(Parse, NeverGuesses) {
  EXPECT_THAT(count_error("1.000"), HasSubstr("a fraction or thousands"));
  EXPECT_THAT(count_error("2.5"), HasSubstr("not a whole number"));
  EXPECT_THAT(count_error("-1"), HasSubstr("negative"));
  EXPECT_THAT(count_error("2^3-9"), HasSubstr("negative"));
  for (const char* text : {"", "2,3", "1k", "0x10", "1e", "2^", "_1", "1 2"}) {
    EXPECT_THAT(count_error(text), HasSubstr("not a count")) << text;
  }
  EXPECT_THAT(shape_error("1,024"), HasSubstr("looks like one number"));
  for (const char* text : {"", "2,", "2,,3", "1,2,3,4", "()"}) {
    EXPECT_THAT(shape_error(text), HasSubstr("not a shape")) << text;
  }
}

TEST(Parse, AnyTextGivesAValueOrAQuotedRefusal) {
  Dice dice(13);
  const std::vector<std::string> parts{"0", "1", "99999999999", "^", "*", "e", ".",    ",",
                                       "x", "-", "+",           " ", "(", ")", "\xC3", "_"};
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto length = dice.between(1, 7); length > 0; --length) text += dice.pick(parts);
    for (const std::string& error : {count_error(text), shape_error(text)}) {
      ASSERT_TRUE(error == "no error" || error.starts_with("'")) << text << ": " << error;
    }
  }
}

}  // namespace
}  // namespace launchlab::model
