// Only `restrict` itself needs trust: it uses the splits of a case, and `Case::ensures`. The rest chooses the splits.
#include "verify/engines/words/restriction.hpp"
#include "solver/game.hpp"
#include "verify/base/bisect.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

constexpr int most_splits = 5000;

/// The largest term of this sign that no term of the other sign outgrows. The constant does not count.
std::optional<Monomial> unmatched_term(const Polynomial& p, int sign) {
  std::optional<Monomial> best;
  for (const Term& term : p.terms()) {
    const auto outgrows = [&](const Term& other) {
      return other.coefficient.sign() != sign && divides(term.monomial, other.monomial);
    };
    if (term.coefficient.sign() != sign || term.monomial == 0 || std::ranges::any_of(p.terms(), outgrows)) continue;
    if (!best || total_degree(term.monomial) > total_degree(*best)) best = term.monomial;
  }
  return best;
}

/// How the case must be divided, if `p` has both signs however large all variables are.
std::optional<Split> division_for(const Case& whole, const Polynomial& p) {
  const Polynomial shifted = whole.from_corner(whole.pinned(p));
  const std::optional<Monomial> negative = unmatched_term(shifted, -1);
  if (!negative) return std::nullopt;
  Monomial down = *negative;
  Monomial up = unmatched_term(shifted, 1).value_or(0);
  for (Variable v = 0; v < first_bound; ++v) {
    const Monomial common = std::min(degree(up, v), degree(down, v)) * monomial(v);
    up -= common;
    down -= common;
  }
  if (total_degree(up) > total_degree(down)) std::swap(up, down);
  if (total_degree(up) != 1) throw GivesUp("it needs a comparison of two products");
  if (total_degree(down) == 1) return ByOrder{last_variable(up), last_variable(down)};
  return NeedsDivision{last_variable(up), Polynomial::of(last_variable(down))};
}

/// The least number from `low` on that passes, if the larger ones do too. It is `low` if none is found.
template <class Test>
Number least_passing(const Number& low, const std::optional<Number>& high, const Test& passes) {
  constexpr int most_doublings = 400;
  Number failed = low - 1;
  Number passed = low;
  for (int i = 0; !passes(passed); ++i) {
    if (passed == high || i == most_doublings) return low;
    failed = passed;
    passed = 2 * passed - low + 1;
    if (high) passed = std::min(passed, *high);
  }
  return bisect(failed + 1, passed, passes);
}

/// A variable, and a higher lower bound for it that brings the case nearer to ensuring `p`.
AtLeast raise_for(const Case& whole, const Polynomial& p) {
  const Polynomial shifted = whole.from_corner(whole.pinned(p));
  const auto negative =
      std::ranges::find(shifted.terms(), -1, [](const Term& term) { return term.coefficient.sign(); });
  if (negative == shifted.terms().end()) {  // It holds at the upper bounds, so a bounded variable is too low.
    Variable v = 0;
    while (!whole.bounds(v).high || whole.bounds(v).is_point() || !p.has(v)) ++v;
    const auto& [low, high] = whole.bounds(v);
    const Number least =
        least_passing(low + 1, high, [&, v](const Number& value) { return whole.ensures(p.with(v, value)); });
    return {v, whole.ensures(p.with(v, least)) ? least : floor_div(low + *high, 2) + 1};
  }
  const Term* larger = nullptr;
  for (const Term& term : shifted.terms()) {
    if (term.coefficient < 0 || !divides(negative->monomial, term.monomial)) continue;
    if (larger == nullptr || total_degree(term.monomial) < total_degree(larger->monomial)) larger = &term;
  }
  if (larger == nullptr) throw GivesUp("a comparison is not decided by the signs of its coefficients");
  const Variable v = last_variable(larger->monomial - negative->monomial);
  const Number rise = least_passing(1, std::nullopt, [&](const Number& step) {
    return shifted.with(v, Polynomial::of(v) + step).coefficient(negative->monomial) >= 0;
  });
  return {v, whole.bounds(v).low + rise};
}

}  // namespace

// Bounds are raised last, since each part of a division would need that again.
Split split_for(const Case& whole, std::span<const Polynomial> conditions) {
  for (const Polynomial& p : conditions) {
    if (std::optional<Split> division = division_for(whole, p)) return std::move(*division);
  }
  return raise_for(whole, conditions.front());
}

Restriction restrict(const Case& whole, std::span<const Polynomial> conditions) {
  struct Part {
    Case instances;
    std::vector<const Polynomial*> open;  ///< It ensures the other conditions.
  };
  Restriction result;
  std::vector<Part> waiting{{whole, {}}};
  for (const Polynomial& condition : conditions) waiting[0].open.push_back(&condition);
  for (int splits = 0; !waiting.empty(); ++splits) {
    if (splits == most_splits) throw GivesUp("its conditions split the case too often");
    Part part = std::move(waiting.back());
    waiting.pop_back();
    std::vector<const Polynomial*> open;
    std::vector<Polynomial> here;
    for (const Polynomial* condition : part.open) {
      Polynomial p = condition->with(part.instances.origin());
      if (part.instances.ensures(p)) continue;
      open.push_back(condition);
      here.push_back(std::move(p));
    }
    if (open.empty()) {
      result.inside.push_back(std::move(part.instances));
      continue;
    }
    if (std::ranges::any_of(here, [&](const Polynomial& p) { return part.instances.pinned(p).generic_sign() < 0; })) {
      if (splits == 0) throw GivesUp("a step of the proof does not hold where the parameters are large");
      result.outside.push_back(std::move(part.instances));
      continue;
    }
    std::vector<Case> parts = solver::match(
        split_for(part.instances, here), [&](const ByOrder& order) { return part.instances.by_order(order); },
        [&](const NeedsDivision& division) { return part.instances.by_division(division); },
        [&](const AtLeast& bound) {
          result.outside.push_back(part.instances.cut_off_below(bound.variable, bound.least));
          return std::vector{part.instances};
        });
    for (Case& each : parts) waiting.push_back({std::move(each), open});
  }
  return result;
}

}  // namespace nimprove::words
