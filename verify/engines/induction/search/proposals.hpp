// Proposes instances that a model of Z3 breaks, or has not met yet.
#pragma once

#include "verify/engines/induction/search/generalise.hpp"
#include "verify/engines/induction/search/survey.hpp"

namespace nimprove::induction {

struct Proposal {
  Term quantifier;
  Binding binding;  ///< A variable that it lacks is left to `generalise`.
  Terms anchors;
  /// The cheapest are taken first. A cost rises with the number of steps that led to the anchors, so every instance
  /// has its turn.
  int cost;
  bool is_broken;
};

/// What the search remembers from one model to the next.
struct History {
  std::map<Term, int> depths;             ///< Of each term, by the step that first had it.
  std::map<Term, Terms> first_witnesses;  ///< For an induction hypothesis, the constants that it is about.
  std::map<Terms, int>
      tries;  ///< By their anchors, the instances that had to be generalised. There may be no end of those.
  Terms goal_constants;
  Terms divisors;

  [[nodiscard]] int depth_of(const Terms& terms) const {
    int deepest = 0;
    for (const Term term : terms) deepest = std::max(deepest, depths.contains(term) ? depths.at(term) : 0);
    return deepest;
  }
};

/// Those that the points alone break, or else all.
std::vector<Proposal> proposals_for(Survey& survey, const History& history, bool only_evident);

}  // namespace nimprove::induction
