// Proves a statement about words and periods with the checker for words. The parameter's values are cut into rays and
// single values; Lean's `omega` ties each to the statement.
#pragma once

#include "verify/lean/workshop.hpp"

namespace nimprove::lean {

/// The theory has one parameter or none. Throws Unexportable and solver::Interrupted.
const Lemma& prove_by_words(Workshop& workshop, std::size_t statement, const Phrase& phrase);

/// In a theory with no parameters: that a game's nim sequence is the word that the solver finds, if that is short,
/// and what its periods are.
std::optional<Established> describe_fixed_game(Workshop& workshop, const Expr& game);

}  // namespace nimprove::lean
