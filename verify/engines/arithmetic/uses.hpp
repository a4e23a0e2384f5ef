// The evidence of a proof. Each time a rule adds facts to a problem, it records one of these: the rule, its arguments,
// and the proofs of its side conditions. The export to Lean turns each into an instance of a lemma, and so has no rules
// of its own to search with.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "verify/engines/arithmetic/polynomial.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::arithmetic {

struct Obligation;
/// An obligation that has been proved, or null.
using Proof = std::shared_ptr<const Obligation>;

namespace use {

/// If u and v are not negative, nor is their product.
struct Product {
  Poly u, v;
};

/// A law about gcd(a, b). Its other arguments are in `more`.
struct GcdLaw {
  enum class Law {
    numbers,      ///< (c): of two numbers, it is c.
    swap,         ///< It is gcd(b, a).
    step,         ///< (q): it is gcd(a - q * b, b).
    same,         ///< (c): if b = c, it is gcd(a, c).
    negation,     ///< It is gcd(-a, b).
    of_zero,      ///< b is 0, so it is |a|.
    factor,       ///< (c, a / c, b / c, the gcd of those two): it is |c| times that.
    listed,       ///< b is a positive number, and it is one of its divisors.
    zero,         ///< It is 0 exactly if both are.
    combination,  ///< (s, t): it is at most |s * a + t * b|, unless that is 0.
    line,         ///< (s, t, f, h), with s * f + t * h = 1: if a * h = b * f, it is |s * a + t * b|.
    multiple,     ///< (k): k divides it exactly if k divides both.
  };
  Law law;
  Poly a, b;
  std::vector<Poly> more = {};
};

/// If a and b are positive and coprime, and a * u + b * v = 0, then b divides u, a divides v, and a * b divides a * u.
struct Euclid {
  Poly a, b, u, v;
};
/// The remainder of u * v follows from those of u and v.
struct Residues {
  Poly u, v;
  Number modulus;

  /// The remainders that the two can have.
  [[nodiscard]] std::vector<std::pair<Number, Number>> table() const {
    std::vector<std::pair<Number, Number>> pairs;
    for (Number i = 0; i < modulus; i += 1) {
      for (Number j = u == v ? i : 0; j < (u == v ? i + 1 : modulus); j += 1) pairs.emplace_back(i, j);
    }
    return pairs;
  }
};

/// The variable `value` is the nim-value of `heap`.
struct NimValue {
  const lang::Expr* game;
  Poly heap, value;
};
/// The mex rule.
struct Mex {
  const lang::Expr* game;
  Poly heap;
};
/// If the heaps are equal then so are the values.
struct EqualHeaps {
  const lang::Expr* game;
  Poly first, second;
};
/// What an established part of a statement says of one heap.
struct Description {
  const lang::Expr* leaf;
  Poly heap;
};
/// The induction hypothesis at a smaller heap.
struct Induction {
  Poly option;
};

/// w(n + indices) = w(n) + heaps for all integers n.
struct Stride {
  Poly indices, heaps;
  std::vector<Poly> divisors = {};
};
/// How the term w of a set {w(n) for n ...} grows. `index` and `stride` are in the variables of the proof.
struct Growth {
  enum class Kind {
    strict,            ///< It increases on all integers.
    strict_on_domain,  ///< It increases from the start of its domain.
    weak,              ///< It never decreases on the integers, and has a stride of more than 0 heaps.
  };
  const lang::Expr* binder;
  const lang::Expr* term;
  Kind kind;
  Proof proof;
  Poly index;
  std::optional<Stride> stride;
};
/// w(index) <= heap < w(index + 1).
struct Anchor {
  Growth growth;
  Poly heap, index;
  std::optional<Poly> variable;  ///< The one that was made for it, unless it follows from another anchor.
};
/// w(index) < w(index + 1), so `index` is the anchor of w(index).
struct Rise {
  Growth growth;
  Poly index;
};

/// An inner quantifier, or the index of a set {w(n) for n ...}, is tried at these points.
struct Quantifier {
  const lang::Expr* formula;
  std::vector<Poly> points;
  std::optional<Poly> witness = std::nullopt;  ///< A variable for a point that decides it, if any does.
  std::vector<Poly> values = {};               ///< Of the variables that are free in it.
};

/// Two variables are the least preperiod and period of a game's nim-values or outcomes.
struct LeastPeriods {
  const lang::Expr* game;
  bool outcomes;
  Poly preperiod, period;
};
/// `period` is a period of all large heaps, so the least period is that or at most half of it.
struct Periodic {
  LeastPeriods least;
  Poly period;
  Poly heap;  ///< The large heap of the proof.
  Proof proof;
};
struct PeriodDivides {
  Periodic known;
};
/// The least period is the known one. The proof may take `heap + phase` to be a multiple of that.
struct NoShorterPeriod {
  Periodic known;
  std::optional<Poly> phase;
  Proof proof;
};
/// The least period repeats the value at this large heap.
struct RepeatsAt {
  Periodic known;
  Poly heap;
};
/// A large heap has `value` exactly if the anchor's heap is a value of w. So w(n + shift) = w(n) + the least period,
/// for a positive variable `shift` and these n.
struct Aligned {
  Periodic known;
  Anchor anchor;
  Stride stride;
  Number value;
  Poly shift;
  std::vector<Poly> indices;
  Proof proof;
};
/// A positive multiple of each `shared * part`, with the parts coprime in pairs, is at least `shared` times them all.
struct CommonMultiple {
  Poly multiple, shared;
  std::vector<Poly> parts;
};
/// The known period holds at each `heap` from `start` on, so the least preperiod is at most that, or 0.
struct HoldsFrom {
  Periodic known;
  Poly start, heap;
  Proof proof;
};
/// The known period fails at `start - 1`, so the least preperiod is at least `start`.
struct FailsBefore {
  Periodic known;
  Poly start;
  Proof proof;
};

/// `constant`, plus the weights of those shifted copies of {w(n)} that hold a number.
struct WeightedSum {
  struct Copy {
    Number weight;
    Poly shift;  ///< It holds x if `x + shift` is a value of w.
  };
  Growth growth;
  Stride stride;
  Number scale = 1;
  Number constant = 0;
  std::vector<Copy> copies = {};
};
/// For each `heap` in the counted window, or for a density each large one, the weighted sum is its `scale` if the heap
/// is in the counted set, and 0 if not. If the window moves with a variable, that holds of every heap.
struct Count {
  const lang::Expr* term;
  WeightedSum sum;
  Poly heap;
  std::optional<Poly> strides;  ///< In the window; none for a density.
  Proof proof;
  bool is_within_window;
};
/// In the window of a sum or a count, the weighted sum at w(index) is `scale` times the summand at `index`. It is 0 at
/// each integer `between` the values of w.
struct IndexCount {
  const lang::Expr* term;
  WeightedSum sum;
  Poly index, between, strides;
  Proof at_values, elsewhere;
  bool is_within_window;
};
/// `scale` times the summand at `index` is F(index + 1) - F(index), where F is the sum of the parts.
struct Telescope {
  /// With no divisor, n. Otherwise the quotient of n + shift, or with a cap the least of that and its remainder.
  struct Factor {
    Poly shift = 0;
    Poly divisor = 0;
    std::optional<Poly> cap = std::nullopt;
  };
  struct Part {
    Poly coefficient;
    std::vector<Factor> factors;
  };
  const lang::Expr* term;
  Number scale;
  std::vector<Part> parts;
  Poly index;
  bool is_within_window;  ///< Otherwise it holds of every natural number.
  Proof proof;
  Poly first = 0;  ///< The ends of the window.
  Poly stop = 0;
};

}  // namespace use

struct Use {
  std::variant<use::Product, use::GcdLaw, use::Euclid, use::Residues, use::Rise, use::NimValue, use::Mex,
               use::EqualHeaps, use::Description, use::Induction, use::Anchor, use::Quantifier, use::LeastPeriods,
               use::Periodic, use::PeriodDivides, use::NoShorterPeriod, use::RepeatsAt, use::Aligned,
               use::CommonMultiple, use::HoldsFrom, use::FailsBefore, use::Count, use::IndexCount, use::Telescope>
      rule;
  /// Its facts matter only to a proof that mentions all the variables of these.
  std::vector<Poly> about = {};
};

}  // namespace nimprove::arithmetic
