// Text to tokens. Symbols and LaTeX pasted from papers get their one spelling here, and nowhere else.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "verify/base/source.hpp"

namespace nimprove::lang {

inline constexpr std::size_t max_nesting = 256;

/// Reading a file ends after so many errors.
inline constexpr std::size_t most_errors = 50;

enum class TokenKind { name, keyword, number, word, symbol, line_end, end };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;  ///< In ASCII: "delta" for δ, "<=" for ≤. For a word, its digits.
  Span span;
  bool may_be_latex = false;  ///< The backslash in `a\delta`: a difference of sets, or part of the name after it.

  /// Whether this is the given keyword or symbol.
  [[nodiscard]] bool is(std::string_view spelling) const {
    return (kind == TokenKind::keyword || kind == TokenKind::symbol) && text == spelling;
  }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> spellings) const {
    return std::ranges::any_of(spellings, [this](std::string_view spelling) { return is(spelling); });
  }
  [[nodiscard]] bool opens() const { return is("(") || is("{") || is("⌊") || is("⌈") || is("["); }
  [[nodiscard]] bool closes() const { return is(")") || is("}") || is("⌋") || is("⌉") || is("]"); }
  [[nodiscard]] bool is_order() const { return is("<") || is("<=") || is(">") || is(">="); }
  [[nodiscard]] bool is_atom() const {
    return kind == TokenKind::name || kind == TokenKind::number || kind == TokenKind::word || is("∅") || is("ℕ");
  }
  [[nodiscard]] bool ends_operand() const { return is_atom() || closes(); }
  [[nodiscard]] bool ends_line() const { return kind == TokenKind::line_end || kind == TokenKind::end; }
};

/// A `line_end` closes each logical line, and an `end` the whole. Brackets are checked to match.
std::vector<Token> tokenize_file(const Source& source);

struct FaultyLine {
  Diagnostic error;
  std::vector<Token> tokens;  ///< Those before the error.
};
/// The same, but a logical line with an error is set aside, and reading goes on at the next.
std::vector<Token> tokenize_file(const Source& source, std::vector<FaultyLine>& faulty);

using Names = std::set<std::string, std::less<>>;

/// The same for one line from the command line. There `4e7` and `2e+1` are numbers, unless `e7` or `e` is one of the
/// `names` or stands alone elsewhere in the line. Then they are read as in a file: `4 * e7` and `2 * e + 1`.
std::vector<Token> tokenize_flag(const Source& source, const Names& names = {});

}  // namespace nimprove::lang
