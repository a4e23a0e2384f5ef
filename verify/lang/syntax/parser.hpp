// Tokens to syntax, by precedence climbing. Quantifiers and braces are in binders.cpp, and games in
// game_syntax.cpp.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

class Parser {
 public:
  /// What a name stands for decides whether `f(` is a call or a product, and whether `A\Gamma` is a difference.
  enum class Role { function, set, other_value, other };

  Parser(std::vector<Token> tokens, std::function<Role(const std::string&)> role_of)
      : tokens_(std::move(tokens)), role_of_(std::move(role_of)) {}

  /// `locals` hide any functions of the same names. The `\` in `a\delta` and the first `|` in `2|A| - 1` are
  /// operators on sets or the start of a factor; as only types can tell, the result then has both readings.
  Syntax expression(const std::vector<std::string>& locals = {}) { return whole(locals, {}); }
  /// Formulas between commas.
  std::vector<Syntax> conditions();
  /// A game as the command line has it: without the keyword, and with commas between its moves.
  Syntax game_argument();
  /// Whether that would be a game other than a set of moves.
  [[nodiscard]] bool other_game_follows() const;

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  /// Takes the next token if it is this keyword or symbol.
  bool accept(std::string_view spelling);
  const Token& expect(std::string_view spelling);
  const Token& expect_name(std::string_view what);
  void expect_line_end();
  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  /// From the next token up to the end of its logical line.
  [[nodiscard]] std::span<const Token> rest_of_line() const;
  /// Goes on after these tokens and the end of their line.
  void skip(std::span<const Token> line);
  /// Throws "expected `what`, found ..." at the next token.
  [[noreturn]] void fail(std::string_view what, std::string_view help = {}) const;

 private:
  enum class Level { iff, implies, disjunction, conjunction, negation, relation, sets, range, sum, product, sign };

  /// What ends an expression in the innermost brackets, though it could be an operator.
  struct Enclosure {
    bool in_bars = false;
    const Token* separator = nullptr;  // The bar of {x | F}.
    bool in_game = false;              // The words `at` and `after`.
    bool in_rules = false;             // The word `to`.
  };

  Syntax whole(const std::vector<std::string>& locals, Enclosure enclosure);
  Syntax nested(Level level = Level::iff);
  Syntax enclosed(Level level, Enclosure enclosure);
  Syntax enclosed() { return enclosed(Level::iff, {}); }
  Syntax at_level(Level level);
  Syntax prefixed(Level level);
  std::string take_operator(Level level);
  [[nodiscard]] bool modulus_follows() const;
  void take_modulus(Syntax& relations);
  [[nodiscard]] bool may_open_bars() const;
  bool factor_follows();
  Syntax side_by_side();
  Syntax power();
  Syntax postfix();
  Syntax primary();
  Syntax bracketed();
  Syntax group();
  Syntax fraction();
  Syntax root();
  Syntax bars();
  Syntax named(bool is_call);
  Syntax conditional(const Token& keyword);

  Syntax game(const Token& keyword);
  /// Any but a set of moves.
  std::optional<Syntax> other_game();
  [[nodiscard]] bool rules_follow() const;
  Syntax rules();
  Syntax rule();
  [[nodiscard]] bool is_free_word(std::size_t ahead, std::string_view word) const;
  [[nodiscard]] bool clause_follows() const;
  [[nodiscard]] bool is_rule_word(std::size_t ahead) const {
    return peek(ahead).kind == TokenKind::name && peek(ahead).text == "to";
  }
  void take_clauses(Syntax& game);

  Syntax braces();
  Syntax filter(const Span& start);
  Syntax set_builder(const Span& start);
  Syntax comprehension(std::string kind, const Span& start);
  Syntax quantifier(const Token& keyword);
  std::vector<Syntax> quantified_variables(bool until_colon);
  [[nodiscard]] bool has_meaning(const std::string& name) const;
  void reject_condition_as_variable(std::vector<Syntax>& variables, const Span& written) const;
  /// The tokens that `(x, y, ...)` takes up from here, or 0.
  [[nodiscard]] std::size_t names_ahead() const;
  Syntax tuple_of_names();
  Syntax take_loops(Syntax term, std::string opening);
  Syntax binder();
  Syntax binder_after(Syntax bound);
  /// The first token that is `wanted`, from `ahead` on, in the present brackets but in no inner ones.
  [[nodiscard]] const Token* find_ahead(std::size_t ahead, const std::function<bool(const Token&)>& wanted) const;
  [[nodiscard]] const Token* bound_ahead() const;
  [[nodiscard]] const Token* separator_ahead() const;
  [[nodiscard]] bool colon_ahead() const;

  [[nodiscard]] Role role_of(const Token& name) const;
  [[nodiscard]] Span since(const Span& start) const { return start.through(tokens_[position_ - 1].span); }
  void descend();

  std::vector<Token> tokens_;
  std::function<Role(const std::string&)> role_of_;
  std::vector<std::string> locals_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  std::size_t else_end_ = 0;       // The position after the last `else` branch.
  std::size_t joined_if_end_ = 0;  // The position after the last `and if F then G` or `or if F then G`.
  Enclosure enclosure_;
  bool has_two_readings_ = false;
  bool reads_products_ = false;  // Whether this is the second reading.
};

}  // namespace nimprove::lang
