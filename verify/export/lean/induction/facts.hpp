// The end of each claim of a proof by induction: some formulas without variables contradict each other.
#pragma once

#include "verify/export/lean/induction/printer.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

struct ProvedFact {
  logic::Term formula;
  std::string proof;
};

/// What Lean has in scope for `0 ≤ constant`.
std::string sign_of(Printer& printer, logic::Term constant);

// laws.cpp
/// Instances of lemmas in prelude/induction/laws.lean, which together imply the law's formula. Throws Unexportable.
std::vector<ProvedFact> facts_of(Printer& printer, const logic::Law& law);

// contradiction.cpp
ProvedFact congruence(Printer& printer, logic::Term first, logic::Term second);
/// Tactics for the goal `False`. If the facts are the steps of a `claim`, the rules of arithmetic that it has recorded
/// are used again. Throws Unexportable and Interrupted.
std::string contradiction(ProofContext& context, Printer& printer, const logic::Terms& parameters,
                          std::vector<ProvedFact> facts, const logic::Claim* claim = nullptr);

}  // namespace nimprove::lean
