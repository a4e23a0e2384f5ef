// What shows that a statement has no counterexample. There is no pass without one of these values, and the explanation
// of a proof and both exports are made from it.
#pragma once

#include <set>
#include <variant>

#include "verify/logic/problem.hpp"
#include "verify/words/rule.hpp"

namespace nimprove::decide {

/// Z3 has proved these obligations, for all instances at once. Side conditions come first.
struct ArithmeticProof {
  std::vector<logic::Obligation> obligations;

  /// The positions of the earlier statements that they use.
  [[nodiscard]] std::set<std::size_t> rests_on() const {
    std::set<std::size_t> all;
    for (const logic::Obligation& each : obligations)
      all.insert(each.outline.rests_on.begin(), each.outline.rests_on.end());
    return all;
  }
};

/// Z3 has proved the obligations of each instance. They are too many to keep.
struct InstanceProofs {};

/// The rule for words has taken the large values of the parameter, and the exact evaluator those below its bound.
using words::WordProof;

/// The exact evaluator has decided every instance of the range, or of one shard.
struct Enumeration {};

using Evidence = std::variant<ArithmeticProof, InstanceProofs, WordProof, Enumeration>;

}  // namespace nimprove::decide
