// Proves a statement about words and periods with the checker for words. The parameter's values are cut into rays and
// single values; Lean's `omega` ties each to the statement.
#pragma once

#include "verify/export/lean/proof_context.hpp"
#include "verify/words/rule.hpp"

namespace nimprove::lean {

/// Translates what the rule for words has shown on these rays. Without a parameter there are none, and the solver gives
/// any word that is missing. Throws Unexportable and solver::Interrupted.
const Lemma& prove_by_words(ProofContext& context, const Expr& formula, const Phrase& phrase,
                            std::span<const words::Ray> rays);

/// In a theory with no parameters: that a game's nim sequence is the word that the solver finds, if that is short,
/// and what its periods are.
std::optional<Established> describe_fixed_game(ProofContext& context, const Expr& game);

}  // namespace nimprove::lean
