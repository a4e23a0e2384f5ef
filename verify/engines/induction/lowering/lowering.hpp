// Turns a formula of a theorem file into one of the logic, and lists what it takes for the two to mean the same.
//
// `forall x >= 1: g(x - 1) = x / 2` becomes `forall x: 1 <= x implies 2 * g(x - 1) = x`. It needs the game to be
// sound, and `forall x: 1 <= x implies 0 <= x - 1`. The needs may be stricter than the language: a divisor must be
// positive, and a quantifier's formula must be defined past its first counterexample.
#pragma once

#include <memory>
#include <variant>

#include "solver/solve.hpp"
#include "verify/base/restored.hpp"
#include "verify/engines/arithmetic/obligations.hpp"
#include "verify/engines/induction/game.hpp"

namespace nimprove::induction {

using arithmetic::OutsideFragment;
using lang::Expr;
using lang::Op;

/// A formula without free variables that must be true, or a game that must descend. Each may rest on those before it.
using Need = std::variant<Term, const Game*>;

struct Lowered {
  Term formula;
  std::vector<Need> needs;
};

/// A set parameter, by its position, and a set without variables that is put in its place.
struct SetValue {
  std::size_t parameter;
  const Expr* set;
};

/// Its members throw OutsideFragment.
class Lowering {
 public:
  /// With `digits` it also takes square roots, `bits`, `zeckendorf` and `max` of any set.
  enum class Vocabulary { induction, digits };
  /// For variables of the tree.
  using Values = std::map<std::uint32_t, Term>;

  explicit Lowering(std::span<const lang::Parameter> parameters, Vocabulary vocabulary = Vocabulary::induction);

  Lowered lower(const Expr& formula, std::optional<SetValue> replaced = std::nullopt);
  /// That a set parameter is a non-empty subset of what it is declared to be.
  Lowered declaration(std::size_t parameter, std::optional<SetValue> replaced = std::nullopt);
  /// The game, and `truth` with its needs.
  std::pair<const Game*, Lowered> lower_game(const Expr& written);

  /// For a part of a formula, with numbers in the place of its free variables.
  Lowered lower_at(const Expr& formula, const Values& values);
  /// A variable, and the formula that it is a counterexample to a `forall` or to a formula about every heap, or a
  /// witness of an `exists`. The needs of that formula must be met.
  std::pair<Term, Term> exceptions(const Expr& formula, const Values& values);

  /// Those that have been proved, for `period` and the like.
  std::map<std::pair<const Game*, solver::ValueKind>, solver::Periodicity> periods;

  Pool pool;
  /// For each parameter its constant, or for a set its symbol.
  std::vector<std::variant<Term, Symbol>> parameters;
  std::deque<Game> games;

 private:
  /// The bottom is positive.
  struct Fraction {
    Term top, bottom;
  };
  /// The variables and the tests around the place that is being lowered.
  struct Scope {
    Terms variables;
    Terms guards;
    Values values;
  };
  /// In moves, a member below 1 is an error, and is not dropped.
  enum class Members { of_set, of_moves };
  using Visitor = std::function<void(Term)>;

  // formulas.cpp
  Lowered with_needs(std::optional<SetValue> replaced, const std::function<Term()>& work);
  void require(Term condition);
  template <class Work>
  auto given(Term guard, const Work& work) {
    const Restored outer(scope_, scope_);
    scope_.guards.push_back(guard);
    return work();
  }
  template <class Work>
  auto with(const Expr& binder, Term value, const Work& work) {
    const Restored outer(scope_, scope_);
    scope_.values[binder.index] = value;
    return work();
  }
  void with_variable(const std::string& name, const Visitor& work);
  /// What has come into scope since `outer`: the variables, and all the guards as one.
  std::pair<Terms, Term> entered_since(const Scope& outer);
  /// `loops` calls its argument with a formula in each branch, and this says that all of them hold, or that some does.
  Term in_branches(Kind quantifier, const std::function<void(const Visitor&)>& loops);
  Term for_every_heap(const std::function<Term(Term)>& body);
  Term formula(const Expr& e);
  Term connective(const Expr& e);
  Term comparison(const Expr& e);
  Term about_heap(const Expr& e, Term x);

  // sets.cpp
  Term member(Term x, const Expr& set);
  Term natural_member(Term x, const Expr& set);
  /// Calls `visitor` with terms that take, under the scope of each call, exactly the members of the set.
  void each(const Expr& set, const std::string& name, const Visitor& visitor, Members members = Members::of_set);
  void each_named(const Expr& set, const std::string& name, const Visitor& visitor);
  /// A short list that has every member, and perhaps other numbers.
  std::optional<Terms> candidates(const Expr& set);
  const Expr& resolved(const Expr& set);

  // numbers.cpp
  Fraction number(const Expr& e);
  Fraction whole(Term term) { return {term, pool.number(1)}; }
  Term integer(const Expr& e);
  Term natural(const Expr& e);
  Term rounded_down(const Expr& e);
  Term rounded_up(const Expr& e);
  Fraction ratio(const Expr& e, Fraction top, Fraction bottom);
  Fraction raised(const Expr& e);
  Fraction folded(const Expr& e);
  Term extreme_member(const Expr& e);
  Fraction total(const Expr& e);
  const Symbol& symbol(Symbol::Kind kind, const std::string& name, const Number& base = 0);

  // games.cpp
  const Game& game(const Expr& written);
  void add_rules(Game& made, const Expr& game, const Expr& options, const Scope& outer);
  void add_subtractions(Game& made, const Expr& game);
  Term is_position(const Expr& game, const Terms& coordinates);
  Term nim_value(const Expr& game, Terms coordinates);
  Term has_outcome(const Expr& game, const Terms& coordinates, bool is_cold);
  Term least_period(const Expr& e);

  // words.cpp
  /// Null for an infinite word.
  Term length(const Expr& word);
  Term letter(const Expr& word, Term place);
  Term about_words(const Expr& e, Term only_at = {});

  std::span<const lang::Parameter> declared_;
  Vocabulary vocabulary_;
  std::map<std::string, Symbol> symbols_;
  Scope scope_;
  std::optional<SetValue> replaced_;
  std::vector<Need> needs_;
  std::map<const Expr*, const Game*> lowered_games_;  // For the formula in hand.
  std::size_t work_ = 0;
};

}  // namespace nimprove::induction
