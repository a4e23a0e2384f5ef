// Proves a statement with the checker for arithmetic: takes it apart as the prover did, and has each obligation
// replayed.
#pragma once

#include <span>

#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

/// A statement that a proof may rest on.
struct Established {
  const Expr* formula;
  const Lemma* lemma;
};

/// `text` is the statement in Lean. Throws Unexportable and Interrupted.
const Lemma& prove_by_arithmetic(ProofContext& context, const Expr& statement, const std::string& text,
                                 std::span<const arithmetic::Obligation> obligations,
                                 std::span<const Established> earlier);

/// Whether a formula follows from the assumptions by plain arithmetic. Throws Interrupted.
bool follows_from_assumptions(ProofContext& context, const Term& formula);

}  // namespace nimprove::lean
