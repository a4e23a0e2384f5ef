// Proves a statement with the checker for arithmetic: takes it apart, and has a certificate made for each part.
#pragma once

#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

/// Throws Unexportable and solver::Interrupted.
const Lemma& prove_by_arithmetic(ProofContext& context, const Phrase& statement,
                                 const std::vector<Established>& earlier);

}  // namespace nimprove::lean
