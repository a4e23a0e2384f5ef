// Finds the part of a model that makes the facts true. A disjunction needs one side only, and a step counts only if the
// points that it was taken for do. What is left out gets no further steps, which keeps the search from piling them up.
#pragma once

#include "verify/engines/induction/argument.hpp"
#include "verify/engines/induction/search/view.hpp"

namespace nimprove::induction {

/// A step, and the points or quantifiers for whose sake it was taken.
using Anchors = std::map<std::size_t, Terms>;

class Survey {
 public:
  Survey(Argument& argument, const Anchors& anchors, const arithmetic::Model& model, std::uint64_t& work);

  View view;
  Terms wanting_witness;  ///< Each `forall` that is false, and each `exists` that is true.
  Terms least_terms;
  Terms comparisons;
  Terms forms;  ///< Quantifiers, products and divisions by a term.
  Terms constants;
  std::vector<step::Congruence> clashes;  ///< Two values at one place.
  std::set<std::size_t> counted_steps;
  Int largest = 0;  ///< Of the constants and the coordinates.

 private:
  Int value(Term term);
  std::array<Int, 8> place_of(Term point);
  bool counts(Term anchor);
  void mark(Term term);
  void mark_quantifier(Term quantifier);

  Argument& argument_;
  const arithmetic::Model& model_;
  std::map<Term, Int> values_;
  std::set<Term> marked_;
};

}  // namespace nimprove::induction
