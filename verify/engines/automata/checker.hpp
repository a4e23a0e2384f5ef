// Decides statements in one numeration, from automata of the games that it has checked. Whoever drives this chooses the
// numeration and offers the automata, and cannot make the answer wrong.
#pragma once

#include "verify/engines/automata/moves.hpp"
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::automata {

using induction::Lowering;
using lang::Expr;

/// The true nim-values of a game, within a region.
struct Description {
  const Game* game;
  Region region;
  Automaton values;        ///< On the coordinates, and then the value.
  Automaton possible;      ///< Those, and for any other tuple each value that the region leaves open.
  induction::Order order;  ///< In which the moves descend.
};

/// The least values of the parameters, and then of the outer variables, at which a statement fails.
struct Refutation {
  std::vector<Number> instance;
  std::vector<std::pair<std::string, Number>> at;
  bool is_least = true;  ///< If not, a later part of a conjunction is undefined somewhere, and was left out.
};

struct Answer {
  std::optional<Refutation> refutation;
  bool meets_premises = false;  ///< With the assumptions that it could read, at some values of the parameters.
};

/// Its members may throw OutsideFragment, and what the compiler throws.
class Checker {
 public:
  /// A parameter of the lowering is a number, or else is free. None may be a set.
  Checker(Lowering& lowering, Numeration system, Budget& budget);

  const Moves& moves_of(const Game& game);
  /// Keeps the part of a table that is in the region, if that has the true values, the region is closed, and leading
  /// zeros do not matter to the table. Returns whether it does.
  bool take(const Game& game, const Region& region, const Automaton& table);
  /// Whether the needs are met at these values of the parameters, as far as the descriptions tell. Throws Declined if
  /// one is not.
  bool meets(const std::vector<induction::Need>& needs, const Automaton& instances);
  /// Empty if that depends on values that no description has. A constraint that has no automaton is left out.
  std::optional<Answer> answer(std::span<const Expr* const> constraints, const Expr& statement);

  [[nodiscard]] const std::vector<Description>& descriptions() const { return descriptions_; }
  [[nodiscard]] const Algebra& algebra() const { return compiler_.algebra; }

 private:
  using Point = std::vector<std::pair<std::string, Number>>;

  Automaton assumed(std::span<const Expr* const> constraints);
  bool is_true(const Expr& formula, const Lowering::Values& values);
  bool is_defined(const Expr& formula, const Lowering::Values& values);
  std::optional<Point> first_failure(const Expr& formula, Lowering::Values values);

  Lowering& lowering_;
  Compiler compiler_;
  std::map<const Game*, Moves> moves_;
  std::vector<Description> descriptions_;
  bool is_least_ = true;
};

}  // namespace nimprove::automata
