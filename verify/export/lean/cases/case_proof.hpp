// Proves a statement with Lean's checker for words. The walks, the guesses and the choice of splits are the prover's
// own.
#pragma once

#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

/// Throws Unexportable and solver::Interrupted.
const Lemma& prove_by_cases(ProofContext& context, std::size_t statement, const Phrase& phrase);

/// A lemma without arguments, that the formula is true at this instance. Null if the checker cannot evaluate it there.
/// Throws Unexportable if it is false.
const Lemma* prove_at(ProofContext& context, std::size_t statement, const Phrase& formula,
                      const lang::Instance& instance);

}  // namespace nimprove::lean
