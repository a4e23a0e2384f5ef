// Text to tokens. Symbols pasted from papers become their ASCII spelling here, and nowhere else.
#pragma once

#include <string>
#include <vector>

#include "verify/lang/source.hpp"

namespace nimprove::lang {

inline constexpr std::size_t max_nesting = 256;

enum class TokenKind { name, keyword, number, word, symbol, line_end, end };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;  ///< In ASCII: "delta" for δ, "<=" for ≤. For a word, its digits.
  Span span;

  /// Whether this is the given keyword or symbol.
  [[nodiscard]] bool is(std::string_view spelling) const {
    return (kind == TokenKind::keyword || kind == TokenKind::symbol) && text == spelling;
  }
};

/// On the command line `4e7` is a number. In a file it would be the product of 4 and the name `e7`.
enum class Dialect { file, flag };

/// A `line_end` closes each logical line, and an `end` the whole. Brackets are checked to match.
std::vector<Token> tokenize(const Source& source, Dialect dialect);

}  // namespace nimprove::lang
