// Evaluates the tree along a ray. Each number is then linear in t, and each formula has one truth value for all large
// t.
#pragma once

#include <functional>

#include "verify/lang/tree.hpp"
#include "verify/words/pattern.hpp"

namespace nimprove::words {

using lang::Expr;

/// Whatever it returns is defined and right from the horizon on. Its members throw NeedsFinerRays and RuleFails.
class RayEvaluator {
 public:
  /// `parameter` is the value of the only one.
  RayEvaluator(Linear parameter, Horizon& horizon) : parameter_(std::move(parameter)), horizon_(horizon) {}

  Linear number(const Expr& e);
  bool formula(const Expr& e);
  /// A number that must be whole and not negative.
  Linear natural(const Expr& e);
  LinearGame rules(const Expr& game);
  Pattern pattern(const Expr& infinite_word);

  /// The value of a `period` or a `preperiod`. May be empty.
  std::function<Linear(const Expr&)> on_period;
  /// Returns only if it has shown a `sequence = WORD` or a `forall` to be true. May be empty.
  std::function<void(const Expr&)> on_heaps;

 private:
  Number constant(const Expr& e);
  Linear remainder(const Linear& value, const Expr& modulus);
  Linear product(const Expr& e);
  bool comparison(const Expr& e);
  std::vector<Linear> members(const Expr& set);
  Word word(const Expr& e);

  Linear parameter_;
  Horizon& horizon_;
};

/// For a term that the rule cannot evaluate.
RuleFails not_linear(const Expr& e);

}  // namespace nimprove::words
