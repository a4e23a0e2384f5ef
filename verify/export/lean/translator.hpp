// The tree as Lean text, each piece with the checker's term that it unfolds to.
//
// A number is a `Nat` unless it needs a subtraction, and then an `Int`, so that nothing is cut off at 0. With a
// division that is not rounded it is a `Rat`.
// Names and symbols are in translator.cpp, numbers in numbers.cpp, formulas in formulas.cpp, sets and games in
// objects.cpp, and words in words.cpp.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "verify/base/restored.hpp"
#include "verify/export/lean/octal_table.hpp"
#include "verify/export/lean/term.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::lean {

using lang::Expr;
using lang::Op;

/// How tightly a text binds, on Lean's scale.
enum Level : int {
  binder = 0,
  iff = 20,
  arrow = 25,
  either = 30,
  both = 35,
  negated = 40,
  relation = 50,
  sum = 65,
  product = 70,
  power = 75,
  call = 1023,
  atom = 1024
};

struct Phrase {
  std::string text;
  int level = atom;
  Term term = nullptr;  ///< For a set: that `element` is a member. For a game: its nim-value of `element`.
  Id element = 0;

  /// In brackets unless it binds at least this tightly.
  [[nodiscard]] std::string at(int least) const { return level >= least ? text : "(" + text + ")"; }
  [[nodiscard]] bool is_natural() const { return term->sort == Sort::natural; }
  [[nodiscard]] bool is_rational() const { return term->sort == Sort::rational; }
};

inline Phrase constant(const Number& value) { return {value.str(), atom, numeral(value)}; }

/// Its members throw Unexportable.
class Translator {
 public:
  enum class Mode {
    named,     ///< For readers: with the file's names, which `definitions` declares.
    expanded,  ///< For proofs: with each name written out.
  };

  Translator(const lang::Theory& theory, Mode mode);

  Phrase number(const Expr& e);
  /// For a number that is whole where it is used.
  Phrase integer(const Expr& e) { return floor(number(e)); }
  /// For one that is not negative either.
  Phrase natural(const Expr& e);
  Phrase formula(const Expr& e);
  Phrase conjunction(std::span<const Expr* const> formulas) { return join(each(formulas), Kind::conjunction); }
  /// Expressions of any types, in order.
  std::vector<Phrase> each(std::span<const Expr* const> expressions);
  Phrase game(const Expr& e);
  Phrase word(const Expr& e);
  Phrase set(const Expr& e);
  Phrase least_period(const Expr& game, bool of_outcomes, bool is_period);
  /// The symbol for the nim-values of a game.
  const Symbol& values_of(const Expr& game);
  /// For a term in the binder's variable, the parameters and the outer variables.
  Bracket bracket(const Expr& binder, const Expr& term);
  /// That a heap is in a set, or its nim-value in a game.
  static Term at_heap(const Phrase& object, const Term& heap);

  /// A formula about each value of a variable, as a `forall`. For `classes` it is a conjunction of those.
  struct Pointwise {
    Term formula;
    std::string equivalence;  ///< Proves that the formula as written says the same.
    Term bounds = nullptr;    ///< For a quantifier: what its domain says of the variable, if anything.
  };
  Pointwise pointwise(const Expr& e);
  struct Scope {
    std::map<Id, Phrase> values;  ///< Of the parameters and the variables.
    std::set<std::string> names;  ///< That those have taken.
    std::set<Id> outer;
  };
  /// While the result lives, a variable is in scope and counts as a parameter.
  [[nodiscard]] Restored<Scope> with_outer(Id id);
  /// The free variables that are neither parameters nor outer ones.
  [[nodiscard]] std::set<Id> inner_variables(const Term& term) const;

  /// The name, with as many primes as set it apart from those in scope and from Lean's own.
  [[nodiscard]] std::string unused_name(std::string wanted) const;
  /// The same for a definition that the caller writes. The name is then taken.
  std::string declare(const std::string& wanted) { return *declared_.insert(unused_name(wanted)).first; }
  /// The name of a parameter, or of a variable in scope.
  [[nodiscard]] std::string name_of(Id id) const;
  [[nodiscard]] std::vector<Id> parameters() const;
  /// "(a δ : Nat)" with a space before it, or nothing.
  [[nodiscard]] std::string binders(const std::vector<Id>& ids) const;
  /// The names, each with a space before it.
  [[nodiscard]] std::string arguments(const std::vector<Id>& ids) const;
  Id fresh() { return next_id_++; }
  /// The one symbol with this text; `describe` completes it if it is new.
  const Symbol& symbol(Sort sort, const std::string& text, const std::function<void(Symbol&)>& describe = {});
  /// The divisors since the last call that are integers. Lean's `/` and `%` are ours only where those are positive.
  std::vector<std::pair<const Expr*, Term>> take_signed_divisors() { return std::exchange(signed_divisors_, {}); }
  /// Of the names that have been used, in the file's order.
  [[nodiscard]] std::string definitions() const;

 private:
  struct Definition {
    std::string name;
    std::vector<Id> parameters;
    std::string text;
  };
  /// Holds a name for a variable while it is in scope.
  struct Bound {
    Bound(Translator& in, Id id, const std::string& wanted)
        : before(in.scope_, in.scope_), phrase(in.enter(id, wanted)) {}
    const Restored<Scope> before;
    const Phrase phrase;
  };

  // translator.cpp
  static Unexportable refusal(const Expr& e, std::string_view why);
  /// Puts a variable into the scope, under this name if it is free.
  Phrase enter(Id id, const std::string& wanted);
  Phrase any(const Expr& e);
  Phrase named(const Expr& e);
  Phrase with_values(const std::vector<const Expr*>& variables, const std::vector<Phrase>& values, const Expr& body);
  const Definition& define(const Expr& e);
  /// What the checker for arithmetic takes as a symbol, whose arguments are the variables in its meaning.
  Phrase opaque(Phrase shown, const Term& meaning, const std::function<Premise(const Term&)>& rule = {},
                const Term& usual = nullptr);

  // numbers.cpp
  static Phrase infix(const Phrase& left, Kind kind, const Phrase& right);
  static Phrase typed(const Phrase& number, Sort sort);
  static Phrase in_fraction(const Phrase& number);
  static Phrase negative(const Phrase& number);
  static Phrase fraction(const Phrase& top, const Phrase& bottom);
  Phrase floor(const Phrase& number);
  Phrase ceiling(const Phrase& number);
  Phrase remainder(const Expr& top, const Expr& bottom);
  Phrase as_natural(const Phrase& number);
  Phrase about_set(const Expr& e);
  Phrase series(const Expr& e);
  /// Its first natural number, and the one past its last.
  std::pair<Phrase, Phrase> ends_of(const Expr& interval);

  Phrase sum_or_product(const Expr& e);
  Phrase rounded(const Expr& e);
  Phrase raised(const Expr& e);
  Phrase magnitude(const Phrase& number);
  Phrase gcd_or_lcm(Op op, const Phrase& a, const Phrase& b);
  Phrase folded(const Expr& e);
  Phrase conditional(const Phrase& test, Phrase yes, Phrase no);
  Phrase choice(const Phrase& shown, const Term& meaning, const Term& test, const Term& yes, const Term& no,
                const std::string& proof);

  // formulas.cpp
  Phrase compare(const Phrase& left, Op op, const Phrase& right);
  static Phrase join(const std::vector<Phrase>& parts, Kind connective);
  static Phrase negation(const Phrase& formula);
  Phrase quantified(const Expr& e);
  /// The `n` of an interval that was written as `j < n`, or null.
  static const Expr* strict_bound(const Expr& interval);
  std::optional<Phrase> bounds(const Expr& domain, const Phrase& variable);
  Phrase by_cases(const Phrase& test, const Phrase& yes, const Phrase& no);
  Phrase comparison(const Expr& left, Op op, const Expr& right);
  Phrase about_heaps(const Expr& e);

  Phrase classes(const Expr& e);

  // objects.cpp
  Phrase member(const Phrase& x, const Expr& set);
  Phrase membership(const Phrase& x, const Expr& set);
  Phrase in_image(const Phrase& x, const Expr& binder, const Expr& term);
  std::optional<std::vector<const Expr*>> listed(const Expr& set);
  /// Those members, if all are natural numbers.
  std::optional<std::vector<Phrase>> listed_naturals(const Expr& set);
  Term holds(const Phrase& set, const Term& integer);
  /// The moves of a game as natural numbers, if it lists them.
  std::optional<std::vector<Phrase>> listed_moves(const Expr& set);
  Phrase moves(const Expr& set);
  /// Throws Unexportable unless it is a subtraction game with one set of moves.
  static const Expr& rules_of(const Expr& game);
  /// Empty if these are not the rules of an octal game.
  std::optional<Phrase> octal_game(const Expr& rules);
  /// The term for a game's nim-values or outcomes.
  static Term sequence_of(const Phrase& game, Kind kind = Kind::nim_values);

  // words.cpp
  /// `rule` gets a position and the letter there.
  Letters with_rule(const std::string& text, bool is_finite, const std::function<Term(const Term&, const Term&)>& rule,
                    const std::string& proof);
  Letters concatenated(const Letters& first, const Letters& second);
  /// Whether `letters` takes each word in it.
  bool has_letter_rules(const Expr& e);
  Letters letters(const Expr& whole);
  Phrase concatenation(const Expr& e);
  Phrase about_words(const Expr& e);

  const lang::Theory& theory_;
  Mode mode_;
  Id next_id_;
  std::size_t work_ = 0;
  Scope scope_;
  std::set<std::string> declared_;                   // The names of the statements and the definitions.
  std::map<std::uint32_t, Definition> definitions_;  // By the position of the node in its tree.
  std::map<std::pair<Sort, std::string>, Symbol> symbols_;
  std::deque<Expr> literals_;
  std::map<const Expr*, OctalTable> tables_;  // By their rules.
  std::vector<std::pair<const Expr*, Term>> signed_divisors_;
};

std::string_view type_name(Sort sort);
/// "[a, b]".
std::string list_of(const std::vector<Phrase>& items);

}  // namespace nimprove::lean
