// Lemmas of number theory, which products alone do not give. Each is true of all integers, so the choice of their
// instances needs no trust.
#pragma once

#include "verify/engines/arithmetic/problem.hpp"
#include "verify/engines/arithmetic/uses.hpp"

namespace nimprove::arithmetic {

/// The instances that the problem's remainders and these equations suggest, with the likelier first.
std::vector<use::Euclid> likely_euclids_lemmas(const Problem& problem, const std::set<Poly>& equations);
void add_euclids_lemma(Problem& problem, const use::Euclid& euclid);

/// For each product that is divided by a small number, the table of its remainders.
void add_residue_lemmas(Problem& problem);

}  // namespace nimprove::arithmetic
