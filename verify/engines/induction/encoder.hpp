// Turns terms without variables into linear arithmetic. A quantifier, a `least` and a symbol's value each become an
// unknown, which only forgets facts.
#pragma once

#include "verify/engines/arithmetic/problem.hpp"
#include "verify/engines/induction/term.hpp"

namespace nimprove::induction {

using arithmetic::Poly;

class Encoder {
 public:
  /// The problem must outlive this. The parameters come first in it.
  Encoder(arithmetic::Problem& problem, const Terms& parameters);

  const Poly& number(Term term);
  const arithmetic::Formula& formula(Term term);
  /// The constants and the values of symbols so far.
  [[nodiscard]] const Terms& unknowns() const { return unknowns_; }

 private:
  Poly compute_number(Term term);
  arithmetic::Formula compute_formula(Term term);
  Poly unknown(Term term);

  arithmetic::Problem& problem_;
  std::map<Term, Poly> numbers_;
  std::map<Term, arithmetic::Formula> formulas_;
  std::map<std::pair<const Symbol*, std::vector<Poly>>, Poly> values_;
  Terms unknowns_;
};

}  // namespace nimprove::induction
