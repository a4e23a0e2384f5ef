// Tokens to syntax, by precedence climbing.
#pragma once

#include <functional>
#include <vector>

#include "verify/lang/lexer.hpp"
#include "verify/lang/syntax.hpp"

namespace nimprove::lang {

class Parser {
 public:
  /// `is_function` decides whether `name(` is a call or a product.
  Parser(std::vector<Token> tokens, std::function<bool(const std::string&)> is_function);

  /// `locals` hide any functions of the same names.
  Syntax expression(std::vector<std::string> locals = {});

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  /// Takes the next token if it is this keyword or symbol.
  bool accept(std::string_view spelling);
  const Token& expect(std::string_view spelling);
  const Token& expect_name(std::string_view what);
  void expect_line_end();
  /// Throws "expected `what`, found ..." at the next token.
  [[noreturn]] void fail(std::string_view what, std::string_view help = {}) const;

 private:
  enum class Level { iff, implies, disjunction, conjunction, negation, relation, sets, range, sum, product, sign };

  Syntax nested(Level level = Level::iff);
  Syntax at_level(Level level);
  Syntax prefixed(Level level);
  std::string take_operator(Level level);
  Syntax side_by_side();
  Syntax power();
  Syntax exponent();
  Syntax postfix();
  Syntax primary();
  Syntax named(bool is_call);
  Syntax braces();
  Syntax comprehension(std::string kind, const Span& start);
  Syntax quantifier(const Token& keyword);
  Syntax binder();
  Syntax conditional(const Token& keyword);
  Syntax game(const Token& keyword);
  [[nodiscard]] const Token* bound_ahead() const;
  [[nodiscard]] Span since(const Span& start) const;
  void descend();

  std::vector<Token> tokens_;
  std::function<bool(const std::string&)> is_function_;
  std::vector<std::string> locals_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace nimprove::lang
