// The terms of Lean's two checkers. Each unfolds, in Lean, to the text that it was made with.
//
// The checker for arithmetic has few operations, and takes any other as a symbol with a rule. The checker for words
// evaluates that operation itself, and finds it as the `meaning` of the symbol's term.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/game.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::lean {

using Id = std::uint32_t;  ///< Of a parameter or a variable, which is a natural number.

/// A statement is left out of the file. The message says why.
class Unexportable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Sort { natural, integer, rational, formula, object };

enum class Kind {
  variable,
  x,  ///< The two integers that a premise is about.
  y,
  number,
  add,
  sub,
  mul,
  div,
  mod,
  neg,
  cast,
  group,  ///< A natural number that is cast as a whole. Lean casts any other at its leaves.
  apply,  ///< A symbol, with two arguments. As a formula, a relation.
  truth,
  falsity,
  le,
  lt,
  eq,
  negation,
  conjunction,
  disjunction,
  implication,
  equivalence,
  given,      ///< (integer, formula): the integer is natural, and as `id` it meets the formula.
  whenever,   ///< (integer, formula): if the integer is natural, then as `id` it meets the formula.
  forall,     ///< (formula). The checker has none, so a proof must take it apart.
  functions,  ///< (forall): two functions are equal, which is the same as that they are at each number.
  foreign,    ///< Has no form in the checker for arithmetic; `text` says why.

  // Only the checker for words has these. One that binds `id` does so in its last operand.
  exists,
  same,         ///< (sequence, sequence)
  starts_with,  ///< (sequence, word)
  cold,         ///< (outcomes, heap)
  choice,       ///< (formula, number, number)
  min,
  max,
  power,
  gcd,
  to_natural,
  magnitude,
  floor,
  count,    ///< (low, high, formula)
  sum,      ///< (low, high, integer). It has a rule for arithmetic, and none for words.
  density,  ///< (formula)
  letter,   ///< (game, heap)
  period,
  preperiod,
  nim_values,  ///< (moves). `text` has the digits of a seed. An octal game has a `table`, and no operand.
  outcomes,
  no_moves,
  one_more_move,  ///< (number, moves)
  between,
  all_moves,  ///< (moves, moves)
  digits,
  one_letter,
  append,
  repeated,  ///< (count, word)
  copies,    ///< (count, word), where `id` is the number of the copy.
  forever,
  prepend,  ///< (word, infinite word)
};

struct OctalTable;
struct Symbol;
struct Node;
using Term = std::shared_ptr<const Node>;

struct Node {
  Kind kind;
  Sort sort;
  std::vector<Term> args = {};
  Id id = 0;
  Number value = 0;
  const Symbol* symbol = nullptr;
  std::string text = {};
  solver::Convention convention = solver::Convention::normal;
  Term meaning = nullptr;
  const lang::Expr* source = nullptr;  ///< Of a quantifier, a count or a sum.
  const OctalTable* table = nullptr;
};

/// A formula about `x` and `y`, and a Lean term that proves it for all integers.
struct Premise {
  Term formula;
  std::string proof;
};

/// The term of a set {w(n) for n ...}, as a function on the integers.
struct Bracket {
  Term term;  ///< Of the integer `y`.
  std::string text;

  [[nodiscard]] Term at(const Term& index) const;
};

/// The letters of a word, for the checker for arithmetic.
struct Letters {
  std::string text;
  const Symbol* symbol;      ///< The letter at each position.
  Term length = nullptr;     ///< Null for an infinite word.
  std::string measure = {};  ///< Proves that that is its length.
};

/// A function or relation of two arguments, of which the checker knows only what premises say.
struct Symbol {
  Sort sort;
  std::string text;

  /// For nim-values.
  struct Game {
    solver::Convention convention;
    std::vector<Term> moves;  ///< Integers.
    std::string moves_text;
    std::string convention_text;

    std::optional<Letters> seed = std::nullopt;
  };
  /// For membership in {w(n) for n >= first}, or with no `first` for being a value of w at any integer.
  struct Image {
    Bracket w;
    const lang::Expr* binder;
    Term first = nullptr;
    std::string meaning = {};  ///< Proves that the relation is that membership.
  };
  std::optional<Game> game = std::nullopt;
  std::optional<Image> image = std::nullopt;
  std::optional<Premise> rule = std::nullopt;  ///< To be taken at the arguments.
  /// What it mostly equals, in the variables `arguments`. Its value is written relative to that.
  Term usual = nullptr;
  std::vector<Id> arguments = {};
  Term stands_for = nullptr;  ///< The operation, in the variables `arguments`, if the translator could name one.
  Term quantifier = nullptr;  ///< What a relation abbreviates, in the variables `arguments`.
  bool is_natural = false;    ///< Of an integer, whose `rule` says so.
  bool varies = false;        ///< Even if its arguments do not.
};

/// ".normal", or for the digits of a seed "(.after (word [0,1]))".
std::string convention_text(solver::Convention convention, std::string_view seed);

/// The gcd of two integers.
const Symbol& gcd_symbol();

inline Term make(Node node) { return std::make_shared<const Node>(std::move(node)); }
/// Its sort follows from those of the operands, which are coerced to it.
Term make(Kind kind, std::vector<Term> args = {});
inline Term numeral(const Number& n, Sort sort = Sort::natural) { return make({Kind::number, sort, {}, 0, n}); }
inline Term variable(Id id) { return make({.kind = Kind::variable, .sort = Sort::natural, .id = id}); }
inline Term bind(Kind kind, Id id, std::vector<Term> args) { return make({kind, Sort::formula, std::move(args), id}); }
Term apply(const Symbol& symbol, Sort sort, const Term& first = numeral(0), const Term& second = numeral(0));
/// At up to two variables.
Term at_variables(const Symbol& symbol, const std::vector<Id>& ids);
/// Marks each quantifier at the top of a formula, or of its meaning, as coming from `source`.
Term from(const lang::Expr& source, const Term& formula);
inline Term foreign(Sort sort, const std::string& reason) {
  return make({.kind = Kind::foreign, .sort = sort, .text = reason});
}
/// One of the operations that only the checker for words has.
inline Term operation(Kind kind, Sort sort, std::vector<Term> args) { return make({kind, sort, std::move(args)}); }
Term with_meaning(const Term& term, Term meaning);
/// An operation that the checker for arithmetic has no rule for.
inline Term only_for_words(const Term& meaning, const std::string& reason) {
  return with_meaning(foreign(meaning->sort, reason), meaning);
}
inline const Node& meaning_of(const Term& term) { return term->meaning ? meaning_of(term->meaning) : *term; }
bool is_binder(const Node& term);
/// As Lean coerces it. An integer stays as it is.
Term as_integer(const Term& term);
/// As Lean coerces it: a sum or a product of natural numbers at its leaves, and an integer as a whole.
Term as_rational(const Term& term);
inline Term as_sort(const Term& term, Sort sort) {
  return sort == Sort::rational ? as_rational(term) : sort == Sort::integer ? as_integer(term) : term;
}
/// `first or (second or ... False)`, as `Some` unfolds; for a conjunction, as `Every` does.
Term unfolded(Kind connective, const std::vector<Term>& parts);

/// Puts `value` in the place of the free variable `old`, or of `x` or `y`.
Term substitute(const Term& term, const Term& old, const Term& value);
std::set<Id> free_variables(const Term& term);
/// Whether `y` occurs in it or in its meaning.
bool has_index(const Term& term);
/// Makes a fact about the variables `symbol.arguments` one about `x` and `y`, or about `x` and `second`.
Premise at_arguments(const Symbol& symbol, Premise fact, const Term& second = make(Kind::y),
                     const std::string& second_text = "y");

}  // namespace nimprove::lean
