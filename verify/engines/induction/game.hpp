// A game as formulas, and what the mex rule says of its nim-values.
//
// For the game {a}, the one rule is "if a <= x, to x - a". The mex rule is then two facts:
//
//   forall x: a <= x implies g(x - a) != g(x)                      No option has the value of the position.
//   forall x, v: v < g(x) implies a <= x and g(x - a) = v          Each lower value is that of some option.
//
// They are true of the nim-values only if those exist. So they may be used once `descent` has been proved.
#pragma once

#include <optional>

#include "verify/engines/induction/term.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::induction {

/// A well-founded order of tuples of natural numbers: lexicographic on these axes, or with none by the sum.
using Order = std::vector<std::size_t>;
Term precedes(const Terms& lower, const Terms& higher, const Order& order);

struct Rule {
  Terms variables;
  Term guard;                ///< It also says that each part is a position.
  std::vector<Terms> parts;  ///< The option is their sum.
  Term seed_value = {};      ///< For a move onto a seed, which has no parts.
  friend bool operator==(const Rule&, const Rule&) = default;
};

struct Game {
  Terms position;  ///< A variable for each coordinate.
  Term is_position;
  std::vector<Rule> rules;
  bool is_misere = false;

  Symbol values = {Symbol::Kind::game, "g"};
  const lang::Expr* written = nullptr;

  [[nodiscard]] Term at(Terms coordinates) const { return is_position->pool->apply(values, std::move(coordinates)); }
};

/// The nim-sum of two natural numbers.
const Symbol& nim_sum();

// Formulas about the options of `game.position`. Nothing in them is simplified, so Lean's own unfold to them.
Term sum_of(const Terms& terms);
Term value_of(const Game& game, const Rule& rule);
Term every_option(const Game& game, const std::function<Term(const Rule&)>& test);
Term some_option(const Game& game, const std::function<Term(const Rule&)>& test);
Term every_part(const Game& game, const Rule& rule, const std::function<Term(const Terms&)>& test);
/// In a lexicographic order, the coordinates of each part also add up to at most `bound`.
Term options_precede(const Game& game, const Order& order, Term bound);
/// For all values of the coordinates, and of the `further` variables.
Term at_each_position(const Game& game, const Terms& further, Term formula);

struct Axiom {
  enum class Kind {
    option,  ///< No option by this rule has the value of the position. Its variables are the position's, then the
             ///< rule's.
    reach,   ///< Each lower value is an option's, except in misère play where there is no option. Its last variable.
    ending,  ///< In misère play, a position with no option has the value 1.
  };
  Kind kind;
  Term formula;
  std::size_t rule = 0;
};
std::vector<Axiom> mex_rule(const Game& game);

/// That every part of every option precedes its position. A lexicographic order leaves infinitely many positions below
/// one, so this then also bounds the options, by a multiple of the sum of the coordinates and the `parameters`.
Term descent(const Game& game, const Order& order, const Terms& parameters);

}  // namespace nimprove::induction
