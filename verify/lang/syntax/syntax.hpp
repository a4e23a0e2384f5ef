// The parser's output: the shape of an expression, before its names and types are known.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "verify/lang/syntax/lexer.hpp"

namespace nimprove::lang {

struct Syntax {
  enum class Kind {
    number,        ///< `text` is the literal.
    word,          ///< `text` is its letters.
    name,          ///< `text`.
    call,          ///< `text(parts...)`; or `text{...}`, with that set as its part.
    member,        ///< `parts[0].parts[1]`, where the second is a name or a call.
    chain,         ///< `parts` joined by `operators` of one level. Side by side, the operator is " ".
    congruence,    ///< A chain of relations with a "≡" among them. The last of `parts` is the modulus.
    tuple,         ///< `(parts...)`.
    naturals,      ///< ℕ.
    prefix,        ///< `text` is "-", "not", "floor", "ceil", "√", or "|" for a pair of bars.
    forever,       ///< `parts[0]^inf`.
    condition,     ///< `if parts[0] then parts[1] else parts[2]`, perhaps without the last.
    listed,        ///< `{parts...}`.
    builder,       ///< `{parts[0] : parts[1], parts[2], ...}`.
    binding,       ///< `text` is "forall", "exists", "for", "sum", "concat" or "where", with a binder and a body.
    binder,        ///< The variable `text`, with the bounds `operators[i] parts[i]`.
    tuple_binder,  ///< `parts[0] in parts[1]`, for a tuple of names.
    loops,         ///< `parts[0]` for each binder after it, where any test holds. `operators` has "to" or "", "for" and
                   ///< "where".
    sum,           ///< `[parts...]`.
    rules,         ///< A tuple of names, perhaps a test, and `loops`. `operators` has "", "where" and "to".
    game,          ///< `text` is the convention. See game_syntax.cpp.
    move_list,     ///< Numbers and sets between commas, on the command line.
    either,        ///< Two readings of one text. The second counts only if the types of the first do not fit.
  };

  Kind kind = Kind::name;
  Span span;
  std::string text;
  std::vector<Syntax> parts;
  std::vector<std::string> operators;
  bool bracketed = false;         ///< Whether it has brackets of its own, which `span` then includes.
  bool may_be_condition = false;  ///< For a binder: whether it would read as a condition if its name had a meaning.
};

/// Those of a binder, of a tuple of names or of its binder.
std::vector<std::string> names_in(const Syntax& binder);

/// The names that occur outside the reach of a binder of their own.
Names free_names(const Syntax& syntax);

/// Builds a node without copying its parts, which an initializer list would do.
template <class... Parts>
Syntax make_syntax(Syntax::Kind kind, const Span& span, std::string text, Parts... parts) {
  Syntax made{kind, span, std::move(text), {}, {}};
  (made.parts.push_back(std::move(parts)), ...);
  return made;
}

inline Syntax make_chain(Syntax left, std::string symbol, Syntax right) {
  const Span span = left.span.through(right.span);
  Syntax chain = make_syntax(Syntax::Kind::chain, span, "", std::move(left), std::move(right));
  chain.operators.push_back(std::move(symbol));
  return chain;
}

/// ">" for "<", and so on.
inline std::string reversed_order(std::string order) {
  order[0] = order[0] == '<' ? '>' : '<';
  return order;
}

/// The operator of `y in {f(i, j) for j in B}` in the result. Unlike "in", it does not excuse negative values.
inline constexpr std::string_view among_values = "among";

/// What follows the colon of a `builder`, split at its commas and at `and`.
std::vector<Syntax> conditions_of(const Syntax& builder);

/// The same set, written with `for` and `where`; for tuples, as `loops`. Throws InputError where the variables are in
/// doubt.
Syntax with_binders(const Syntax& builder, const std::function<bool(const std::string&)>& is_known);

}  // namespace nimprove::lang
