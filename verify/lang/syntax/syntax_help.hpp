// What to type in the place of a form that papers print and the language lacks, such as [0, h) or `F for all n`.
// Each function returns the `help` line of an error, or "" if it knows of none.
#pragma once

#include <span>
#include <string>

#include "verify/lang/syntax/lexer.hpp"
#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

inline constexpr std::string_view numbers_help =
    "write ℕ or 'naturals' for 0, 1, 2, ..., and 'n >= 1' as the bound of a positive variable";

/// For a character that the language does not have. `last_opened` is where the innermost open bracket stands.
std::string help_for_character(const Span& character, std::size_t last_opened);

/// For a name whose subscript is a term; `start` is the `F_{` of `F_{2n+1}`.
std::string help_for_subscript(const Span& start);

/// For a token that the parser did not expect.
std::string help_for_token(std::span<const Token> tokens, std::size_t position);

/// `names` are the user's own, of which `functions` take arguments. `defining` is the name of the `let` being read.
std::string help_for_name(const std::string& unknown, const Span& place, std::span<const std::string> names,
                          std::span<const std::string> functions, const std::string& defining);

/// Variables are natural numbers, so `-2 <= i <= 2` would lose values that the writer meant. Throws InputError.
void reject_negative_start(const Syntax& binder);

/// The bounds in `x, y < N` and `0 <= x, y < N` may be meant for both variables, and a guess would change the
/// statement.
InputError shared_bounds_error(const Span& variable);

}  // namespace nimprove::lang
