// Guesses the floor of a quotient of polynomials. It needs no trust: a caller adds the conditions that make it right.
//
// For (4t + 3) / (2t + 1) the guess is 2. For t / 2 there is no such polynomial, so it asks for the cases t = 2s and
// t = 2s + 1.
#include "verify/engines/words/repetition.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

constexpr const char* no_quotient = "it needs a quotient that no split of the case gives";

/// The multiple of the divisor's first term that is to be taken out for a term of the dividend; 0 for none.
Number multiple_for(const Term& term, const Term& lead, bool is_by_constant) {
  constexpr int largest_group = 64;
  if (term.monomial == lead.monomial || !divides(lead.monomial, term.monomial)) return 0;
  if (mod(term.coefficient, lead.coefficient) == 0) return term.coefficient / lead.coefficient;
  const Number ratio = term.coefficient / lead.coefficient;
  // What is left of a term with an index may stay in the remainder, which then drifts, and so ends the stretch.
  const bool may_drift = ratio.denominator() > largest_group || (abs(ratio) < 1 && !is_by_constant);
  if (!has_index(term.monomial) || !may_drift) ask_for_residues(term.monomial - lead.monomial, ratio.denominator());
  return ratio.sign() * ceil(abs(ratio) - Number(1) / 2);
}

}  // namespace

void ask_for_residues(Monomial m, const Number& modulus) {
  const Variable v = last_variable(m);
  if (v >= first_index) throw NeedsGroups{v, modulus};
  if (v >= first_bound) throw GivesUp("a word divides the variable of a 'concat'");
  throw NeedsDivision{v, modulus};
}

Polynomial guess_quotient(const Polynomial& n, const Polynomial& d, const Conditions& conditions) {
  constexpr int most_rounds = 100;
  if (!conditions.seems_negative(-d) || has_index(d.terms()[0].monomial)) throw GivesUp(no_quotient);
  const Term& lead = d.terms()[0];
  Polynomial quotient;
  Polynomial rest = n;
  int rounds = 0;
  const auto take = [&](const Polynomial& part) {
    if (++rounds > most_rounds) throw GivesUp(no_quotient);
    quotient += part;
    rest = rest - part * d;
  };
  for (std::size_t i = 0; i < rest.terms().size();) {
    const Term term = rest.terms()[i++];
    if (const Number multiple = multiple_for(term, lead, d.is_constant()); multiple != 0) {
      take({multiple, term.monomial - lead.monomial});
      i = 0;
    }
  }
  if (const Monomial top = rest.is_zero() ? 0 : rest.terms()[0].monomial; !has_index(top) && top > lead.monomial) {
    for (Variable v = first_bound; v-- > 0 && !has_index(d.support());) {
      if (degree(top, v) > 0 && !d.has(v)) throw NeedsDivision{v, d * d.denominator()};
    }
    throw GivesUp(no_quotient);
  }
  take(floor_div(rest.coefficient(lead.monomial), lead.coefficient));
  while (conditions.seems_negative(rest)) take(-1);
  while (!conditions.seems_negative(rest - d)) take(1);
  return quotient;
}

}  // namespace nimprove::words
