// What is refused though a grammar could read it, and what to write instead. Each `reject_` function throws InputError.
#pragma once

#include <span>
#include <string>

#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

// ambiguity.cpp
/// For a chain or a congruence, before its parts are checked: two conditions are a likelier cause than any fault in
/// their product.
void reject_unclear_relations(const Syntax& chain);

/// The rest of it, with what its parts have been found to be.
void reject_unclear_chain(const Syntax& chain, std::span<const Operand> operands);

/// For the numbers of a list or the arguments of `gcd`, where a comma may be missing.
void reject_unclear_members(std::span<const Syntax> members);

/// For the members of a list, or the value of a `range`: `1–5` may be an interval.
void reject_dashes_for_dots(std::span<const Syntax> members);

/// In rules, a line that begins with a factor may be a rule without its `to`.
void reject_missing_to(const Syntax& rules);

/// In `exists k: A implies B`, the quantifier is often meant for A alone.
void reject_unclear_quantifier(const Syntax& binding);

/// A comma between conditions is an `and` that binds loosest of all, which `A or B, C` does not show.
void reject_loose_comma(const Syntax& before, const Syntax& after);

/// `1 <= a, b <= 5` is two conditions, or two bounds on both names.
void reject_shared_bounds(const Syntax& before, const Syntax& after);

/// `1.000` is one or a thousand.
void reject_point_for_thousands(const Syntax& number);

/// Whether a name is written as 𝒩 or `\mathcal{N}` is.
bool is_in_script(const Span& name);

/// The error for a text that may mean either of two others, each of which has one reading.
InputError two_readings_error(const Span& span, std::string_view one, std::string_view other);

/// The lexer drops spaces and fonts. This refuses the places where a reader would have needed them.
void reject_lost_typesetting(std::span<const Token> tokens);

// syntax_help.cpp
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

/// For a binder whose `name` has a meaning already. `place` says where a condition belongs.
InputError condition_or_variable_error(const Span& binder, std::string_view name, std::string_view place);

}  // namespace nimprove::lang
