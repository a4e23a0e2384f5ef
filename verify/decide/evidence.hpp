// What shows that a statement has no counterexample. There is no pass without one of these values, and the explanation
// of a proof and both exports are made from it.
#pragma once

#include <set>
#include <variant>

#include "verify/decide/guessed_lemma.hpp"
#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/engines/words/case.hpp"
#include "verify/engines/words/mex_rule.hpp"

namespace nimprove::automata {
struct Proof;
}
namespace nimprove::induction {
struct Proof;
}

namespace nimprove::decide {

/// Z3 has proved these obligations, for all instances at once. Side conditions come first.
struct ArithmeticProof {
  std::vector<arithmetic::Obligation> obligations;

  /// The positions of the earlier statements that they use.
  [[nodiscard]] std::set<std::size_t> rests_on() const {
    std::set<std::size_t> all;
    for (const arithmetic::Obligation& each : obligations)
      all.insert(each.outline.rests_on.begin(), each.outline.rests_on.end());
    return all;
  }
};

/// Z3 has proved a guessed description of the nim-values, and from that the statement.
struct BracketProof {
  std::shared_ptr<const GuessedLemma> lemma;
  std::shared_ptr<const ArithmeticProof> of_lemma;
  std::shared_ptr<const lang::Theory> cases;  ///< See `in_cases_of`.
  ArithmeticProof of_cases;
};

/// Z3 has proved the claims of an induction from the rules.
struct InductionProof {
  explicit InductionProof(induction::Proof proof);

  std::shared_ptr<const induction::Proof> steps;
  ArithmeticProof of_claims;
};

/// Automata have decided the statement, at each choice of the parameters that have few values.
struct AutomataProof {
  std::vector<std::shared_ptr<const automata::Proof>> choices;
};

/// Z3 has proved the obligations of each instance. They are too many to keep.
struct InstanceProofs {};

/// A case, with the words that were checked on it. They are in its variables.
struct ProvedCase {
  words::Case instances;
  std::vector<std::pair<solver::ValueKind, words::Pattern>> words;
};

/// The checker for words has shown the statement on some cases, and the other instances were decided one by one.
struct WordProof {
  static constexpr std::size_t most_kept = 2000;

  // Each list is in order, and is cut short after `most_kept`.
  std::vector<ProvedCase> cases;
  std::vector<std::vector<Number>> singles;
  std::vector<std::pair<words::Case, words::NeedsDivision>> divisions;  ///< By something other than a number.
  std::size_t case_count = 0;
  std::size_t single_count = 0;
};

/// The exact evaluator has decided every instance of the range, or of one shard.
struct Enumeration {};

using Evidence =
    std::variant<ArithmeticProof, BracketProof, InductionProof, AutomataProof, InstanceProofs, WordProof, Enumeration>;

}  // namespace nimprove::decide
