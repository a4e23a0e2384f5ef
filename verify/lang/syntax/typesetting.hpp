// The lexer drops spaces and fonts. This finds the places where a reader would have needed them.
#pragma once

#include <span>

#include "verify/lang/syntax/lexer.hpp"

namespace nimprove::lang {

/// How far apart two things stand. `wide` is `\quad`, or the step from one `$...$` to the next.
enum class Gap { none, space, line, wide };

/// The widest one in the text between two tokens.
Gap gap_in(std::string_view text);

/// Whether a name is written as 𝒩 or `\mathcal{N}` is.
bool is_in_script(const Span& name);

/// The error for a text that may mean either of two others, each of which has one reading.
InputError two_readings_error(const Span& span, std::string_view one, std::string_view other);

/// Throws InputError if the tokens may mean something else than the text as it is printed.
void reject_lost_typesetting(std::span<const Token> tokens);

}  // namespace nimprove::lang
