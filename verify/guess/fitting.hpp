// Guesses a word, or else polynomials for the periods, for one residue class of a family.
#pragma once

#include "verify/guess/alignment.hpp"
#include "verify/guess/samples.hpp"

namespace nimprove::guess {

/// A guess that has its word as alignments, so that the blocks can be chosen for all classes together.
struct Draft {
  Guess guess;
  std::optional<std::pair<Alignment, Alignment>> parts = std::nullopt;  ///< The prefix and the cycle.
};

/// Looks for a word with linear exponents, at values of the parameter from `start` on. It must be right at
/// `confirmations` values of k in a row.
std::optional<Draft> fit_word(Samples& samples, const Class& values, Integer start, Integer confirmations);

/// Fits polynomials to the period and the preperiod from `start` on, and tests them on later values. If the period has
/// none, the guess says why.
Guess fit_polynomials(Samples& samples, const Class& values, Integer start);

/// Heaps searched for the period of one game, when polynomials are fitted.
inline constexpr solver::Heap most_heaps = 1'000'000'000;

Number value_at(const Polynomial& polynomial, const Number& x);
/// The polynomial in c that a polynomial in k is, where c is the value of k in the class.
Polynomial in_parameter(const Polynomial& polynomial, const Class& values);

}  // namespace nimprove::guess
