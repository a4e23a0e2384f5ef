// What can be learnt of a term or a formula without evaluating it everywhere.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// Interval arithmetic on the tree: what can be said of a formula while its parameters are known only within bounds.
/// True only if the formula is false or undefined wherever each parameter lies in its interval.
/// What depends only on parameters that are points is given to `evaluator`, whose instance is changed.
bool evidently_false(Evaluator& evaluator, std::span<const Expr* const> conjuncts, std::span<const Range> parameters);

/// Whether a term never decreases, judged by its form alone, which costs the same for any size of parameter.
/// True only if `e` is defined and never decreases as `variable` grows from `first`.
bool evidently_rising(Evaluator& evaluator, const Expr& e, std::uint32_t variable, const Number& first);

/// The bounds that `x < 100 and ...` or `y = 3x + 1 and ...` put on the values of x that make it true or, unless that
/// is `wanted`, those that `x < 100 implies ...` puts on the values that make it false. There are none if they could
/// hide an error. A set needs no period beyond them.
std::optional<Interval<Number>> solution_range(Evaluator& evaluator, const Expr& binder, bool wanted);

/// Bounds on the values from `first` on that pass a test such as `2^k <= y` or `y = 3k`, in which one side rises with
/// the variable and the other lacks it.
std::optional<Interval<Number>> passing_range(Evaluator& evaluator, const Expr& test, std::uint32_t variable,
                                              const Number& first);

// Shapes. These find out how a term behaves as one variable grows: from some point on, it is a polynomial on each
// residue class. That tells a quantifier how many values it must look at to cover them all.

/// After the preperiod, on each residue class of the period, the term is either undefined throughout
/// or a polynomial of at most this degree. For a formula the degree is 0: it repeats.
struct Shape {
  Periodicity periodicity;
  unsigned degree = 0;

  [[nodiscard]] Shape with(const Shape& other) const {
    return {periodicity.with(other.periodicity), std::max(degree, other.degree)};
  }
};

/// Other variables keep their present values. Throws Undecided, naming the term, if there is no shape to be found.
Shape shape_of(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

/// A point from which a number never decreases as the variable grows. Throws Undecided if none can be shown.
Number rising_from(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

// Zones: where the formula of a quantifier over infinitely many values can change its pattern, for any value of an
// outer variable. In `forall y: g(x + y) != g(y) or y > 2x` that is near y = 0, y = -x and y = 2x.

/// A sum of terms, each times a number.
using Summands = std::vector<std::pair<Number, const Expr*>>;

/// The values from `centre + low` to `centre + high`.
struct Zone {
  Summands centre;
  Number low, high;
};

/// Take two values of the binder's variable that are `period` apart, and on the same side of each zone. Then the domain
/// holds both or neither, and the formula is true, false or undefined at both. The first zone holds 0.
struct Zones {
  std::vector<Zone> all;
  Number period = 1;
};

/// `varies` tells the expressions that depend on the outer variable. Empty if the two variables meet in another way
/// than in a sum. May throw Undecided and Undefined.
std::optional<Zones> zones_of(Evaluator& evaluator, const Expr& binder, const std::function<bool(const Expr&)>& varies);

/// The natural values of `term` as the variable of `binder` runs through its domain. Membership in this set needs no
/// search through all of that.
SetPtr image_of(Evaluator& evaluator, const Expr& binder, const Expr& term);

using MemberCheck = std::function<void(const Number&)>;
/// Calls `check` on so many values of an `Op::image` that one of them is below 1, if any is.
void meet_negative_members(Evaluator& evaluator, const Expr& image, const MemberCheck& check);

}  // namespace nimprove::exact
