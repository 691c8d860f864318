#include "model/names.hpp"

#include <algorithm>
#include <cctype>

#include <gmock/gmock.h>

#include "model/random_launch.hpp"
#include "support/errors.hpp"

namespace launchlab::model {
namespace {

const std::vector<std::string> known{"grid-stride", "chunked", "balanced", "block-stride",
                                     "one-per-thread"};

TEST(Names, CaseBlanksAndUnderscoresDoNotMatter) {
  Dice dice(14);
  for (int round = 0; round < 200; ++round) {
    const auto wanted = dice.between(0, known.size() - 1);
    std::string typed = known[wanted];
    for (char& c : typed) {
      if (dice.between(0, 1) == 0) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    }
    typed += dice.pick<std::string>({"", " ", "\r\n"});
    ASSERT_EQ(choose("distribution", typed, known), wanted) << typed;
  }
}

TEST(Names, OneSlipSuggestsTheName) {
  Dice dice(15);
  for (int round = 0; round < 500; ++round) {
    const std::string name = dice.pick(known);
    std::string typed = name;
    const auto at = dice.between(0, name.size() - 2);
    const auto slip = dice.between(0, 3);
    if (slip == 0) typed.erase(at, 1);
    if (slip == 1) typed.insert(at, 1, 'q');
    if (slip == 2) typed[at] = 'q';
    if (slip == 3) std::swap(typed[at], typed[at + 1]);
    ASSERT_EQ(nearest_name(typed, known), name) << typed;
  }
}

TEST(Names, AnUnrelatedWordGetsOnlyTheList) {
  EXPECT_EQ(test::error_of([] { choose("colour", "mauve", {"red", "green"}); }),
            "unknown colour 'mauve'. Choose from: red, green.");
}

TEST(Names, QuotedTextIsShortPrintableAndWhole) {
  Dice dice(16);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (auto length = dice.between(0, 120); length > 0; --length) {
      text += dice.pick<std::string>({"a", "×", "\033", "\n"});
    }
    const std::string shown = in_quotes(text);
    ASSERT_LE(shown.size(), 85U);
    ASSERT_EQ(shown.find_first_of("\033\n"), std::string::npos);
    ASSERT_EQ(std::ranges::count(shown, '\xC3'), std::ranges::count(shown, '\x97')) << shown;
  }
}

}  // namespace
}  // namespace launchlab::model
