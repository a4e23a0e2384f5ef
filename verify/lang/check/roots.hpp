// Square roots, exactly. The engines know only rational numbers, so a root may stand only where the result is rational
// again: under floor or ceil, in a comparison, or as a bound. There the term is brought to the form p + q * sqrt(r),
// with p, q and r rational terms, and the root is squared away or becomes floor(sqrt(q^2 r)). So with φ = (1 + sqrt(5))
// / 2, floor(n φ) is floor(n/2 + floor(sqrt(5 n^2)) / 2).
#pragma once

#include <optional>
#include <unordered_map>

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

class Roots {
 public:
  explicit Roots(Tree& tree) : tree_(tree) {}

  /// A node that no engine may see before it has passed `eliminated`.
  const Expr& root(const Expr& radicand, const Span& span);
  /// Whether a number still has a root after all that can be is eliminated.
  bool is_irrational(const Expr& e);
  /// The same value without roots; `e` itself if it has none. Throws InputError if a root stands anywhere else.
  const Expr& eliminated(const Expr& e);

  /// p + q * sqrt(r). A null p is 0, and a null q leaves the root out. Evaluating r fails if it is negative.
  struct Surd {
    const Expr* p = nullptr;
    const Expr* q = nullptr;
    const Expr* r = nullptr;
  };

 private:
  Surd split(const Expr& e);
  Surd compute_split(const Expr& e);
  Surd arithmetic(const Expr& e);

  Tree& tree_;
  bool has_roots_ = false;
  std::unordered_map<const Expr*, Surd> splits_;  // What is not a number is its own p.
};

}  // namespace nimprove::lang
