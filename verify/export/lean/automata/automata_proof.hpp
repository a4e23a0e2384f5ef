// Writes a proof by automata as lemmas.
#pragma once

#include "verify/engines/automata/numeration.hpp"
#include "verify/export/lean/induction/facts.hpp"

namespace nimprove::automata {
struct Proof;
}

namespace nimprove::lean {

class Checks;

class AutomataWriter {
 public:
  explicit AutomataWriter(ProofContext& context) : context_(context) {}

  /// The formula, as a lemma with these binders, which declare the parameters and the assumptions. Throws
  /// Unexportable, automata::Declined, solver::LimitReached and Interrupted.
  const Lemma& statement(const automata::Proof& proof, const std::string& binders,
                         const std::vector<ProvedFact>& assumptions, logic::Term formula);

 private:
  ProofContext& context_;
  std::map<automata::Numeration, std::shared_ptr<Checks>> checks_;  // The statements of a file share them.
};

}  // namespace nimprove::lean
