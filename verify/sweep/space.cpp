// Bounds come from interval arithmetic alone: a stretch of values is cut off when the constraints are evidently false
// on all of it. That works for any order of parameters and any operator. Z3 is asked only about what stays unbounded.
#include "verify/sweep/space.hpp"

#include <fmt/format.h>

#include "verify/base/bisect.hpp"
#include "verify/engines/arithmetic/obligations.hpp"
#include "verify/engines/arithmetic/smt/obligation_solver.hpp"

namespace nimprove::sweep {
namespace {

/// Bounds are sought up to 2^this.
constexpr int widest_bound = 256;

/// A number from `low` on that passes, and the least if larger numbers always do. Empty if none is found.
std::optional<Number> first_passing(const Number& low, const std::function<bool(const Number&)>& passes) {
  for (int bits = 4; bits <= widest_bound; bits *= 2) {
    if (const Number high = low + power(2, bits); passes(high)) return bisect(low, high, passes);
  }
  return std::nullopt;
}

bool has_selection(const Expr& formula) {
  return has_part(
      formula, [](const Expr& e) { return e.op == lang::Op::selection; }, &Expr::uses_parameters);
}

}  // namespace

Box box_at(const Instance& instance) {
  Box box;
  for (const Number& value : instance) box.push_back({value, value});
  return box;
}

Box corner_of(Box box, std::uint64_t width) {
  for (Range& side : box) side.high = std::min(side.low + width, side.high.value_or(side.low + width));
  return box;
}

bool is_finite(const Box& box) {
  return std::ranges::all_of(box, [](const Range& side) { return side.high.has_value(); });
}

bool is_small(const Box& box) {
  Number volume = 1;
  for (const Range& side : box) volume *= side.high.value_or(INT64_MAX) - side.low + 1;
  return is_finite(box) && volume <= 100'000;
}

Space::Space(const lang::Theory& theory, Scope scope, const Limits& limits) : theory_(theory) {
  exact::Evaluator evaluator(theory.tree, limits.at_most(narrowing_steps));
  if (scope == Scope::range) constraints_ = theory.range_formulas();
  reject_backwards_ranges(evaluator);
  Box box(theory.parameters.size(), {0, std::nullopt});
  if (scope == Scope::all && std::ranges::any_of(theory.parameters, &lang::Parameter::may_be_infinite)) {
    // The evaluator knows only finite sets, so what it says of those must not cut off any others.
    std::ranges::copy_if(theory.assumptions, std::back_inserter(constraints_),
                         [](const Expr* each) { return !has_selection(*each); });
    if (narrow(evaluator, box)) box_ = std::move(box);
    constraints_ = theory.assumptions;
    return;
  }
  constraints_.insert(constraints_.end(), theory.assumptions.begin(), theory.assumptions.end());
  if (!narrow(evaluator, box)) return;
  if (scope == Scope::range && !is_finite(box)) bound_with_z3(box, limits);
  if (narrow(evaluator, box)) box_ = std::move(box);
}

/// For the time when the constraints are the ranges alone.
void Space::reject_backwards_ranges(exact::Evaluator& evaluator) const {
  for (const Expr* range : constraints_) {
    const Expr& values = lang::meaning(range->arg(1));
    if (values.op != lang::Op::interval || values.uses_parameters || values.uses_game) continue;
    evaluator.start({});
    const Number low = evaluator.integer(values.arg(0), "a bound of a range");
    const Number high = evaluator.integer(values.arg(1), "a bound of a range");
    if (low > high) throw InputError(values.span, "this range is backwards", "write the smaller bound first");
    if (low < 0) throw InputError(values.span, "this range starts below 0", "parameters are natural numbers");
  }
}

void Space::bound_with_z3(Box& box, const Limits& limits) const {
  Budget budget(limits, 10 * second_of_ticks);
  const auto proves = [&](const arithmetic::Obligation& side) { return smt::prove(side, budget); };
  std::optional<smt::ObligationSolver> attempt;
  try {
    attempt.emplace(arithmetic::no_instance(
        {}, {theory_, constraints_, std::vector<std::optional<Number>>(box.size()), {}, proves}));
  } catch (const arithmetic::OutsideFragment&) {  // NOLINT(bugprone-empty-catch): then no bound is found.
  }
  for (std::size_t i = 0; i < box.size(); ++i) {
    if (box[i].high) continue;
    const auto end = first_passing(box[i].low, [&](const Number& value) {
      return attempt &&
             attempt->decide(budget, at_least(attempt->obligation().parameters[i], value)) == smt::Status::proved;
    });
    if (limits.stop.stop_requested()) throw Interrupted();
    const Span& name = theory_.parameters[i].declared;
    if (!end && theory_.parameters[i].set != nullptr) {
      throw InputError(name, fmt::format("the subsets that '{}' ranges over cannot be listed", name.text()),
                       fmt::format("take those of a small finite set, as in '{} 1..12'",
                                   fmt::format(fmt::runtime(theory_.parameters[i].may_be_infinite ? "range {} ="
                                                                                                  : "params {} subset"),
                                               name.text())));
    }
    if (!end) {
      throw InputError(
          name, fmt::format("the range of '{}' is unbounded", name.text()),
          fmt::format("give --range {0}=1..20, or add a line such as 'range {0} = 1..20', or bound it in an 'assume'",
                      name.text()));
    }
    box[i].high = *end - 1;
  }
}

bool Space::admits(exact::Evaluator& evaluator, const Instance& instance) const {
  evaluator.start(instance);
  std::exception_ptr trouble;
  for (const Expr* constraint : constraints_) {
    try {
      if (!evaluator.formula(*constraint)) return false;
    } catch (const exact::Undefined&) {
      if (!trouble) trouble = std::current_exception();
    } catch (const exact::Undecided&) {
      if (!trouble) trouble = std::current_exception();
    }
  }
  if (trouble) std::rethrow_exception(trouble);
  return true;
}

bool Space::narrow(exact::Evaluator& evaluator, Box& box, std::size_t parameter, bool both_ends,
                   const std::optional<Number>& likely_end) const {
  Number low = box[parameter].low;
  std::optional<Number> high = box[parameter].high;
  NIMPROVE_ASSERT(low >= 0, "a parameter is a natural number");
  const auto is_empty = [&](const Number& from, const std::optional<Number>& to) {
    box[parameter] = {from, to};
    return (to && from > *to) ||
           (!evaluator.budget().limits().is_late() && exact::evidently_false(evaluator, constraints_, box));
  };
  if (is_empty(low, high)) return false;
  if (both_ends) {
    const auto rest_is_empty = [&](const Number& from) { return is_empty(from, high); };
    std::optional<Number> end;
    if (!high) {
      end = first_passing(low, rest_is_empty);
    } else if (likely_end && low < *likely_end && *likely_end <= *high && rest_is_empty(*likely_end) &&
               !rest_is_empty(*likely_end - 1)) {
      end = likely_end;
    } else {
      end = rest_is_empty(*high) ? bisect(low, *high, rest_is_empty) : *high + 1;
    }
    if (end) high = *end - 1;
  }
  // Strides grow while they find nothing, and shrink again.
  Number stride = 1;
  for (int tries = 0; stride > 0 && tries < 4 * widest_bound; ++tries) {
    if (high && low > *high) return false;
    const bool empty = is_empty(low, low + stride - 1);
    if (empty) low += stride;
    stride = empty ? 2 * stride : floor_div(stride, 2);
  }
  box[parameter] = {low, high};
  return !high || low <= *high;
}

bool Space::narrow(exact::Evaluator& evaluator, Box& box) const {
  // A bound moves along a chain such as a < b < c by one link in each pass.
  for (std::size_t pass = 0; pass <= box.size(); ++pass) {
    const Box before = box;
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!narrow(evaluator, box, i, true)) return false;
    }
    if (box == before) break;
  }
  return true;
}

}  // namespace nimprove::sweep
