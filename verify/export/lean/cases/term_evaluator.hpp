// Has the checker for words calculate the translation of a statement, and puts its hints where Lean looks for them.
//
// The prover's own evaluation cannot serve, since the translation has another shape: `forall x in {a..b}: F` becomes
// `∀ x, a ≤ x ∧ x ≤ b → F`, and a subtraction may be cut off at 0. So this follows the translation, as Lean will.
// Numbers and formulas are in terms.cpp, as in prelude/words/terms.lean; games and words are in sequences.cpp.
#pragma once

#include "verify/engines/words/evaluation/calculator.hpp"
#include "verify/export/lean/octal_table.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

using words::Hinted;
using words::Hints;
using words::Polynomial;

/// Its members throw as those of words::Conditions do.
class TermEvaluator : public words::Calculator {
 public:
  TermEvaluator(Variables parameters, words::Conditions& conditions, const words::WordSource& source);

  Hinted<bool> formula(const Term& written);

 private:
  // terms.cpp
  Hinted<Polynomial> number(const Term& written);
  Hinted<Polynomial> operation(const Node& term);
  Hinted<words::Fraction> ratio(const Term& written);
  /// As in Lean, it is 0 if the divisor is.
  Polynomial whole_quotient(const words::Fraction& value, const Term& dividend);
  /// The larger of a number and 0.
  Polynomial cut_off(const Polynomial& value);
  [[nodiscard]] bool slides(const Term& written) const;
  Hinted<bool> comparison(const Node& term);
  Hinted<bool> decide_at(const Node& binder, const Polynomial& x);
  words::Walked count(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to);
  Hinted<bool> quantifier(const Node& term);

  // sequences.cpp
  Hints add_moves(const Node& moves, std::vector<words::MoveRange>& ranges);
  Hinted<words::CheckedWord*> game(const Node& term);
  Hinted<const words::Pattern*> values(const Node& term);
  Hinted<Polynomial> letter(const Node& term);
  Hinted<Polynomial> period(const Node& term);
  Hinted<words::Word> spelling(const Node& term, const Polynomial& start, int depth);
  Hinted<words::Pattern> endless(const Node& term, const Polynomial& start);
  Hinted<words::Pattern> sequence(const Node& term);
  Hinted<bool> about_words(const Node& term);

  std::size_t parameters_;  // How many of the variables they are.
  std::map<const OctalTable::Sequence*, words::Pattern> tables_;
};

}  // namespace nimprove::lean
