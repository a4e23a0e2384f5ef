// Splits a case until the hypotheses that ask about no game are true on all of it, so that words are guessed only where
// they are needed.
#pragma once

#include "verify/engines/words/conditions.hpp"
#include "verify/sweep/space.hpp"

namespace nimprove::decide {

/// A variable with at most this many values is enumerated.
inline constexpr int few_values = 64;

class Hypotheses {
 public:
  Hypotheses(const sweep::Space& space, const lang::Expr& statement);

  struct Settled {
    /// If set, they hold every instance of the case that meets the hypotheses, and are to be looked at in its place.
    std::optional<std::vector<words::Case>> parts;
    // Otherwise:
    bool has_skipped = false;                  ///< A hypothesis may be false on some of the case.
    std::vector<const lang::Expr*> rest = {};  ///< Those that are still to be evaluated, in order.
  };

  /// A statement may be easier to prove without a hypothesis such as `s <= 10^9` or `gcd(a, c) = 1`. Those are skipped
  /// unless `is_strict`. Throws as words::Conditions does.
  [[nodiscard]] Settled settle(const words::Case& instances, bool is_strict, Budget& budget) const;

 private:
  struct Hypothesis {
    const lang::Expr* formula;
    bool may_be_skipped;
  };
  std::vector<Hypothesis> constraints_;
  std::vector<Hypothesis> others_;  // The constraints that ask about games, and then the left sides of `implies`.
};

}  // namespace nimprove::decide
