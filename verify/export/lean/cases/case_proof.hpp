// Proves a statement with Lean's checker for words, on cases that together hold every value of the parameters.
//
// The statement is evaluated where the variables of a case are large. For {1, 2a} that leaves a condition such as
// a - 1 >= 0, so the case is split into a = t + 1, where that evaluation stands, and a = 0, which gets its own. The
// checker, the guesser and the splits are the prover's. Its cases cannot serve: in Lean no variable has an upper
// bound, the instances outside the assumptions need cases too, and so do those that the exact evaluator decided.
#pragma once

#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

/// Throws Unexportable and Interrupted.
const Lemma& prove_by_cases(ProofContext& context, std::size_t statement, const Phrase& phrase);

/// A lemma without arguments, that the formula is true at this instance. Null if the checker cannot evaluate it there.
/// Throws Unexportable if it is false.
const Lemma* prove_at(ProofContext& context, std::size_t statement, const Phrase& formula,
                      const lang::Instance& instance);

}  // namespace nimprove::lean
