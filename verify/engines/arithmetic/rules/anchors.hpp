// Membership in {w(n) for n ...} without a quantifier. If w increases, each y has exactly one anchor n with
// w(n) <= y < w(n + 1), and y is a value of w exactly when w(n) = y. That can be negated freely.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// w(index) <= heap < w(index + 1), and `excess` is heap - w(index).
struct Anchor {
  Poly heap;
  Poly index;
  Poly excess;
  Poly term;  ///< w(index)
  Poly step;
  std::optional<std::size_t> family = std::nullopt;
};

/// The set of values of `term`, with given values for its other variables.
struct Bracket {
  const Expr* binder;
  const Expr* term;
  std::vector<Poly> values;
  std::optional<Growth> growth;
  std::vector<Anchor> anchors = {};
  std::optional<Stride> stride = std::nullopt;
  /// An earlier set whose term is less by `offset` at every integer. That one then has the anchors of both.
  std::optional<std::size_t> original = std::nullopt;
  Poly offset = 0;

  /// Whether it is one set throughout the statement, and increases on all integers.
  [[nodiscard]] bool is_fixed() const {
    return growth && growth->kind == Growth::Kind::strict && term->free == std::vector{binder->index};
  }
  [[nodiscard]] bool is_regular() const { return stride && is_fixed(); }
};

/// Those met so far. The functions below take and give positions in this list.
const std::vector<Bracket>& brackets(Context& c);
std::size_t bracket(Context& c, const Expr& binder, const Expr& term);
/// The conditions for this to be defined are for the proof of growth to settle.
Poly bracket_term(Context& c, const Expr& binder, const Expr& term, const Poly& index);
Anchor anchor(Context& c, std::size_t bracket, const Poly& heap);
Formula in_image(Context& c, const Expr& image, const Poly& x);

}  // namespace nimprove::arithmetic
