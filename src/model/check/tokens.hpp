#pragma once

#include <vector>

#include "expression.hpp"

namespace launchlab::model::check {

struct Token {
  enum Kind { word, number, symbol, end };

  Kind kind = end;
  std::string_view text;
  std::size_t offset = 0;
};

// Views of the expression's text, less blanks, comments and a final semicolon. The last is `end`.
std::vector<Token> tokens_of(const Expression& expression);

// A number with the type that C++ gives it. Throws InputError if it is no integer literal.
Node literal_of(const Expression& expression, const Token& token);

}  // namespace launchlab::model::check
