#include <algorithm>

#include "../error.hpp"
#include "../names.hpp"
#include "tokens.hpp"

namespace launchlab::model::check {
namespace {

struct BinaryOperator {
  std::string_view symbol;
  Op op;
  int precedence;
};

constexpr std::array<BinaryOperator, 10> binary_operators{{
    {"|", Op::bit_or, 1},
    {"^", Op::bit_xor, 2},
    {"&", Op::bit_and, 3},
    {"<<", Op::shift_left, 4},
    {">>", Op::shift_right, 4},
    {"+", Op::add, 5},
    {"-", Op::subtract, 5},
    {"*", Op::multiply, 6},
    {"/", Op::divide, 6},
    {"%", Op::remainder, 6},
}};

// Each rule leaves its result as the expression's last node.
class Parser {
 public:
  Parser(Expression& expression, Type type_of_n)
      : expression_(expression),
        nodes_(expression.nodes),
        tokens_(tokens_of(expression)),
        type_of_n_(type_of_n) {}

  void parse() {
    binary(0);
    if (next().kind != Token::end) refuse("one of + - * / % << >> & | ^");
  }

 private:
  const Token& next() const { return tokens_[at_]; }

  bool accept(std::string_view text) {
    if (next().text != text) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) refuse(in_quotes(text));
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    expression_.refuse(next().offset,
                       "expected " + wanted + ", and found " +
                           (next().kind == Token::end ? "the end" : in_quotes(next().text)) + ".");
  }

  std::size_t converted(std::size_t operand, Type type) {
    const Node node = nodes_[operand];
    if (node.type == type) return operand;
    nodes_.push_back({Op::cast, type, operand, operand, 0, node.offset, node.varies});
    return nodes_.size() - 1;
  }

  void binary(int above) {
    unary();
    while (true) {
      const auto* found = std::ranges::find(binary_operators, next().text, &BinaryOperator::symbol);
      if (found == binary_operators.end() || found->precedence <= above) return;
      const std::size_t offset = tokens_[at_++].offset;
      std::size_t left = nodes_.size() - 1;
      binary(found->precedence);
      std::size_t right = nodes_.size() - 1;
      const bool shift = found->op == Op::shift_left || found->op == Op::shift_right;
      const Type type = common_type(nodes_[left].type, nodes_[shift ? left : right].type);
      left = converted(left, type);
      if (!shift) right = converted(right, type);
      nodes_.push_back(
          {found->op, type, left, right, 0, offset, nodes_[left].varies || nodes_[right].varies});
    }
  }

  void unary() {
    if (++depth_ > max_nesting + 1) {
      expression_.refuse(next().offset, "this is nested more than " + std::to_string(max_nesting) +
                                            " deep. Write it with fewer parentheses.");
    }
    const Token token = next();
    if (accept("+") || accept("-") || accept("~")) {
      unary();
      expression_.convert_to(promoted(nodes_.back().type));
      const std::size_t operand = nodes_.size() - 1;
      if (token.text != "+") {
        nodes_.push_back({token.text == "-" ? Op::negate : Op::complement, nodes_[operand].type,
                          operand, operand, 0, token.offset, nodes_[operand].varies});
      }
    } else if (accept("(")) {
      after_parenthesis();
    } else {
      primary();
    }
    --depth_;
  }

  void after_parenthesis() {
    const std::size_t start = at_;
    if (const auto type = accept_type(); type && accept(")")) {
      unary();
      expression_.convert_to(*type);
      return;
    }
    at_ = start;
    binary(0);
    expect(")");
  }

  std::optional<Type> accept_type() {
    std::optional<Type> type;
    for (std::string words; next().kind == Token::word; ++at_) {
      words.append(words.empty() ? "" : " ").append(next().text);
      const auto longer = type_named(words);
      if (!longer) break;
      type = longer;
    }
    return type;
  }

  void primary() {
    const bool keyword = accept("static_cast");
    if (keyword) expect("<");
    if (const auto type = accept_type()) {
      if (keyword) expect(">");
      const bool braces = !keyword && accept("{");
      if (!braces && !accept("(")) refuse("'(' after a type (give only what follows the '=')");
      binary(0);
      expect(braces ? "}" : ")");
      expression_.convert_to(*type);
    } else if (keyword) {
      refuse("an integer type");
    } else if (next().kind == Token::number) {
      nodes_.push_back(literal_of(expression_, tokens_[at_++]));
    } else if (next().kind == Token::word) {
      variable();
    } else {
      refuse("a name, a number or '('");
    }
  }

  void variable() {
    const std::size_t offset = next().offset;
    std::string name(tokens_[at_++].text);
    if (accept(".")) {
      if (next().kind != Token::word) refuse("x, y or z");
      name.append(".").append(tokens_[at_++].text);
    }
    if (name == "warpSize") {
      nodes_.push_back({Op::literal, int32, 0, 0, warp_size, offset});
      return;
    }
    const auto index =
        static_cast<std::size_t>(std::ranges::find(variable_names, name) - variable_names.begin());
    if (index == variable_names.size()) {
      std::vector<std::string> known(variable_names.begin(), variable_names.end());
      known.emplace_back("warpSize");
      const std::string near = name == "N" ? "n" : nearest_name(name, known);
      expression_.refuse(
          offset, "unknown name " + in_quotes(name) + ". " +
                      (near.empty() ? "Write it out from threadIdx, blockIdx, blockDim, gridDim, "
                                      "warpSize, n and numbers."
                                    : "Did you mean " + in_quotes(near) + "?"));
    }
    nodes_.push_back({Op::variable, name == "n" ? type_of_n_ : uint32, index, index, 0, offset,
                      index < axis_count});
  }

  Expression& expression_;
  std::vector<Node>& nodes_;
  std::vector<Token> tokens_;
  Type type_of_n_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view label, std::string_view text, Type type_of_n) {
  Expression expression{std::string(label), std::string(text), {}};
  if (text.size() > max_formula_length) {
    throw InputError("the " + expression.label + " has " + std::to_string(text.size()) +
                     " characters, and the limit is " + std::to_string(max_formula_length) +
                     ". Shorten it.");
  }
  Parser(expression, type_of_n).parse();
  return expression;
}

}  // namespace launchlab::model::check
