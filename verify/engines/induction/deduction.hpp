// Keeps the order of a proof: nothing is used before it is assumed or proved, and no formula is used before what it
// needs has been proved. Whoever drives this chooses the lemmas and the guesses, and cannot make the proof wrong.
#pragma once

#include "verify/engines/induction/argument.hpp"

namespace nimprove::induction {

/// Takes steps until the argument is proved, or gives up.
using Search = std::function<void(Argument&, Claim::Role)>;

/// The first values of a game on one heap, and how they go on.
struct Table {
  solver::ValueKind kind;
  solver::Periodicity cycle;
  std::vector<std::uint64_t> values;  ///< Of the preperiod and one period.

  [[nodiscard]] Number at(const Number& heap) const;
  /// The least period and preperiod of the sequence, or of the outcomes of a table of nim-values.
  [[nodiscard]] solver::Periodicity least_cycle(solver::ValueKind of) const;
};

/// Something that the statement needs was not proved.
class Unproved : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Deduction {
 public:
  /// Takes the constraints and the premises. A constraint without an encoding is left out. Throws OutsideFragment
  /// and Unproved. The budget is for all claims.
  Deduction(std::span<const lang::Parameter> parameters, std::span<const Expr* const> constraints,
            std::span<const Expr* const> premises, Search search, Budget& budget);

  /// Takes a statement that is true wherever the constraints hold, if what it needs can be proved. With `replaced`, it
  /// must be true for all sets that meet them.
  void take_lemma(const Expr& statement, std::size_t position, std::optional<SetValue> replaced = std::nullopt);
  /// Proves a formula, which later claims may then use. It may speak only of games whose needs are proved, and divide
  /// only by numbers.
  bool prove_guess(Term formula);
  /// The same for a table of a game's values. Statements may then ask for its periods.
  bool prove_table(const Expr& game, const Table& table);

  /// Proves what the conclusion needs, and gives its conjuncts. Throws OutsideFragment and Unproved.
  const Terms& aim_at(const Expr& conclusion);
  /// Proves the first conjunct that is left.
  bool prove_next_part();
  /// Empty while a conjunct is left.
  [[nodiscard]] std::optional<Proof> proof() const;

  Lowering& lowering() { return *proof_.lowering; }

 private:
  bool prove(Term formula, Claim::Role role);
  bool prove_descent(const Game& game);
  void meet(const std::vector<Need>& needs);
  void assume(const Lowered& lowered, const decltype(Given::origin)& origin);

  std::span<const Expr* const> constraints_;
  Search search_;
  Budget& budget_;
  Proof proof_;
  Terms parameters_;
  std::vector<Given> givens_;
  std::vector<Need> met_;
  Terms parts_;
  std::size_t proved_parts_ = 0;
};

}  // namespace nimprove::induction
