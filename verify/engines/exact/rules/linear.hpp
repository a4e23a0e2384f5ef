// Reads the terms and tests of a rule as linear forms in its variables, where they are that.
//
// `|i - j| < 2` becomes the one case `1 - i + j >= 0 and 1 + i - j >= 0`. All else in the rule, such as a parameter,
// has its value at the present instance. What is read here is defined everywhere, so it may be tested in any order.
#pragma once

#include <map>

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

using Variable = std::uint32_t;

struct Linear {
  Number constant = 0;
  std::map<Variable, Number> terms = {};  ///< No coefficient is 0.

  static Linear of(Variable variable) { return {0, {{variable, 1}}}; }
  [[nodiscard]] Number coefficient(Variable variable) const {
    return terms.contains(variable) ? terms.at(variable) : 0;
  }
  /// This plus a multiple of another.
  [[nodiscard]] Linear plus(const Linear& other, const Number& times = 1) const;
  [[nodiscard]] Linear times(const Number& factor) const { return Linear().plus(*this, factor); }
  [[nodiscard]] Linear with(Variable variable, const Linear& value) const {
    return plus(value.plus(of(variable), -1), coefficient(variable));
  }
  /// The least number that makes it whole.
  [[nodiscard]] Number denominator() const;
  /// Whether it is whole, and so small that 128 bits hold its value at any 64-bit numbers.
  [[nodiscard]] bool is_small() const;
  /// A whole form with coprime coefficients that is not negative at the same integers.
  [[nodiscard]] Linear reduced() const;
  friend bool operator==(const Linear&, const Linear&) = default;
};

/// Each is small, and must not be negative.
using Constraints = std::vector<Linear>;
/// One of them must hold.
using Cases = std::vector<Constraints>;

/// Adds a constraint in its reduced form, unless it is evident. Returns false if it evidently contradicts the others.
bool constrain(Constraints& constraints, const Linear& further);

/// Its members give nothing for what is not linear, is undefined, or has too many cases.
class LinearReader {
 public:
  /// The `open` variables vary. All others are bound in the evaluator.
  LinearReader(Evaluator& evaluator, const std::vector<Variable>& open) : evaluator_(evaluator), open_(open) {}

  [[nodiscard]] bool varies(const Expr& e) const;
  std::optional<Linear> number(const Expr& e);
  std::optional<Cases> formula(const Expr& e);
  /// For a form that is whole.
  std::optional<Cases> membership(const Linear& member, const Expr& set);

 private:
  /// Terms, each times a number.
  using Terms = std::vector<std::pair<Number, const Expr*>>;
  std::optional<Cases> not_negative(Linear sum, Terms terms, bool strictly);
  std::optional<Cases> with_rounded(Linear sum, const Terms::value_type& rounded, bool strictly);
  std::optional<Cases> comparison(const Expr& e);

  Evaluator& evaluator_;
  const std::vector<Variable>& open_;
};

}  // namespace nimprove::exact
