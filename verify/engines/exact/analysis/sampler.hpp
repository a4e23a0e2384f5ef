// A polynomial of degree d is fixed by d + 1 values, so once a subterm's shape is known, that many evaluations on each
// residue class give it exactly. From its differences follow the point where its sign settles, and how soon it
// repeats modulo a number. Cost: a few evaluations per residue class, for each floor, comparison and look-up.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "verify/engines/exact/analysis/shape.hpp"

namespace nimprove::exact {

/// A number that depends on the variable.
struct SampledTerm {
  std::function<Number()> value;
  Shape shape;
};

SampledTerm operator-(const SampledTerm& a, const SampledTerm& b);
SampledTerm operator*(const Number& factor, const SampledTerm& a);
SampledTerm constant(const Number& value);

/// Whether the polynomial with these forward differences is a constant.
bool is_constant(const std::vector<Number>& differences);

/// Evaluates terms of known shape at values of one variable.
class Sampler {
 public:
  Sampler(Evaluator& evaluator, std::uint32_t variable) : evaluator_(evaluator), variable_(variable) {}

  /// Sets the expression that a failure names, and returns the one before it.
  const Expr* work_on(const Expr* e) { return std::exchange(current_, e); }
  [[noreturn]] Shape fail() const;

  [[nodiscard]] bool varies(const Expr& e) const;
  /// The shape of `work` while the binder's variable follows `value`.
  Shape with_alias(const Expr& binder, const SampledTerm& value, const std::function<Shape()>& work);
  [[nodiscard]] std::optional<Shape> alias_shape(std::uint32_t variable) const;

  /// Gives `visitor` the first point and the forward differences of each residue class on which the term is defined.
  void on_each_class(const SampledTerm& term,
                     const std::function<void(const Number&, const std::vector<Number>&)>& visitor);
  /// A periodicity of the term's sign.
  Periodicity settled(const SampledTerm& term);
  /// A periodicity of the term's value modulo a positive number.
  Periodicity cycle(const SampledTerm& term, const Number& modulus);
  /// A periodicity of `f(point)`, where `f` has the given periodicity, and is constant below 0 and between integers.
  Periodicity look_up(const SampledTerm& point, const Periodicity& of_function);
  /// The same term with degree 0. Fails unless it repeats.
  SampledTerm repeating(SampledTerm term);
  /// A point from which the term never decreases.
  Number rising_from(const SampledTerm& now);

 private:
  std::optional<Number> sample(const SampledTerm& term, const Number& x);
  Number with_aliases(const SampledTerm& term, std::size_t bound);

  Evaluator& evaluator_;
  std::uint32_t variable_;
  Number position_;                                            // The variable's value in the sample being taken.
  std::deque<std::pair<std::uint32_t, SampledTerm>> aliases_;  // Inner variables that follow the outer one.
  const Expr* current_ = nullptr;
};

}  // namespace nimprove::exact
