// Quantifier-free formulas over polynomials. With each monomial read as one unknown, they are linear.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "verify/engines/arithmetic/polynomial.hpp"

namespace nimprove::arithmetic {

/// An immutable value that is cheap to copy. The functions that build one fold constants.
class Formula {
 public:
  enum class Kind {
    nonnegative,  ///< `poly() >= 0`
    zero,         ///< `poly() = 0`
    negation,
    all,  ///< With no parts, true.
    any,  ///< With no parts, false.
    iff,
  };

  /// True.
  Formula() : Formula(Kind::all, {}, {}) {}
  Formula(Kind kind, Poly poly, std::vector<Formula> parts)
      : node_(std::make_shared<const Node>(Node{kind, std::move(poly), std::move(parts)})) {}

  [[nodiscard]] Kind kind() const { return node_->kind; }
  [[nodiscard]] const Poly& poly() const { return node_->poly; }
  [[nodiscard]] const std::vector<Formula>& parts() const { return node_->parts; }
  [[nodiscard]] bool is_atom() const { return kind() == Kind::nonnegative || kind() == Kind::zero; }
  [[nodiscard]] bool is(bool value) const { return kind() == (value ? Kind::all : Kind::any) && parts().empty(); }
  /// The same for copies of one formula, so that shared parts are handled once.
  [[nodiscard]] const void* identity() const { return node_.get(); }

 private:
  struct Node {
    Kind kind;
    Poly poly;
    std::vector<Formula> parts;
  };
  std::shared_ptr<const Node> node_;
};

Formula truth(bool value);
Formula at_least(const Poly& a, const Poly& b);
inline Formula at_most(const Poly& a, const Poly& b) { return at_least(b, a); }
inline Formula above(const Poly& a, const Poly& b) { return at_least(a, b + 1); }
inline Formula below(const Poly& a, const Poly& b) { return above(b, a); }
Formula equal(const Poly& a, const Poly& b);
Formula operator!(const Formula& f);
Formula all_of(const std::vector<Formula>& parts);
Formula any_of(const std::vector<Formula>& parts);
inline Formula operator&(const Formula& a, const Formula& b) { return all_of({a, b}); }
inline Formula operator|(const Formula& a, const Formula& b) { return any_of({a, b}); }
inline Formula implies(const Formula& a, const Formula& b) { return (!a) | b; }
Formula iff(const Formula& a, const Formula& b);

/// Calls `visitor` once on each distinct part of the formulas, parts before wholes.
void visit(std::span<const Formula> formulas, const std::function<void(const Formula&)>& visitor);

/// Gives each monomial a value.
using Valuation = std::function<Number(const Monomial&)>;
Number value_of(const Poly& poly, const Valuation& valuation);
bool holds(const Formula& formula, const Valuation& valuation);

}  // namespace nimprove::arithmetic
