// A proof by induction, as data. It is a list of claims, each of which may use those before it. A claim is proved by
// denying it, and then taking steps until the facts contradict each other in linear arithmetic.
#pragma once

#include <set>

#include "verify/engines/induction/laws.hpp"
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::induction {

/// Why a formula may be taken for true.
namespace origin {
/// By its position among the constraints.
struct Assumption {
  std::size_t index;
};
/// What `params S subset A` says.
struct Declaration {
  std::size_t parameter;
};
/// A left side of the statement's `implies`.
struct Premise {
  std::size_t index;
};
/// An earlier statement. With a set in the place of a parameter, the formula is that the declaration and the
/// assumptions about that parameter imply the statement.
struct Lemma {
  std::size_t position;
  std::optional<SetValue> replaced;
};
struct MexRule {
  const Game* game;
  Axiom axiom;
  std::size_t descent;  ///< The claim that shows it.
  Order order;
};
struct Claim {
  std::size_t index;
};
/// The negation of the claim in hand.
struct Denial {};
}  // namespace origin

struct Given {
  Term formula;
  std::variant<origin::Assumption, origin::Declaration, origin::Premise, origin::Lemma, origin::MexRule, origin::Claim,
               origin::Denial>
      origin;
};

namespace step {
/// A `forall` that is true, or an `exists` that is false, says the same of these values, if they are natural numbers.
struct Instance {
  Term quantifier;
  Terms values;
};
/// A `forall` that is false, or an `exists` that is true, has values that show it, and these new constants name them.
/// With an order they are the first such values. That is the induction: the claim holds at all that precede them.
struct Witness {
  Term quantifier;
  std::optional<Order> order;
  Terms constants = {};
};
/// If the formula of a `least` holds anywhere, it holds there; and it holds at nothing less.
struct Least {
  Term term;
};
/// A symbol has one value at equal arguments.
struct Congruence {
  Term first, second;
};
}  // namespace step

struct Step {
  std::variant<Given, step::Instance, step::Witness, step::Least, step::Congruence, Law> rule;
  Term fact;
};

struct Claim {
  enum class Role {
    need,     ///< That a term is defined, or that a move is positive.
    descent,  ///< See `descent`.
    guess,    ///< A lemma that the search has thought of.
    part,     ///< A conjunct of the statement's conclusion.
  };
  Role role;
  Term formula;
  /// Those that the contradiction needs. A witness stays if another step has its constants.
  std::vector<Step> steps = {};
  arithmetic::Obligation obligation = {};
  std::map<Term, arithmetic::Poly> numbers = {};  ///< What the terms of the steps are in the obligation.
};

struct Proof {
  std::shared_ptr<Lowering> lowering;  ///< It owns the terms and the games.
  /// The assumptions that have an encoding, the declarations and the premises. They imply the conclusion.
  std::vector<Given> hypotheses;
  Term conclusion;
  std::vector<Claim> claims;
  bool reads_period = false;  ///< The conclusion has a number in the place of a least period.
};

}  // namespace nimprove::induction
