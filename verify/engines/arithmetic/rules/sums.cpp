// If the summand at n is F(n + 1) - F(n) throughout a window, the sum is F at its end less F at its start.
#include "verify/engines/arithmetic/rules/sums.hpp"

#include <fmt/format.h>

#include "verify/engines/arithmetic/goals.hpp"
#include "verify/engines/arithmetic/guess/partial_sums.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/counts.hpp"

namespace nimprove::arithmetic {
namespace {

using lang::Op;

/// F(n), and the condition under which that is a function of n.
Partial<Poly> partial_sum(Problem& problem, const use::Telescope& telescope, const Poly& n) {
  Partial<Poly> total;
  for (const auto& [coefficient, factors] : telescope.parts) {
    Poly product = coefficient;
    for (const auto& [shift, divisor, cap] : factors) {
      if (divisor.is_zero()) {
        product = product * n;
        continue;
      }
      total.defined = total.defined & above(divisor, 0);
      const auto [quotient, remainder] = problem.divide(n + shift, divisor);
      product = product * (cap ? problem.choose(at_most(remainder, *cap), remainder, *cap) : quotient);
    }
    total.value += product;
  }
  return total;
}

/// Whether at most the window of a count or sum depends on a variable.
bool has_fixed_summand(const Expr& e) {
  if (e.op != Op::sum || e.closed()) return e.arg(0).closed();
  return lang::meaning(e.arg(0)).op == Op::interval &&
         std::ranges::all_of(e.arg(1).free, [&](std::uint32_t variable) { return variable == e.index; });
}

std::optional<Fraction> telescoped(Context& c, const Expr& e) {
  const std::optional<Window> window = window_of(c, e);
  if (!window) return std::nullopt;
  const bool is_fixed = !c.problem.varies(window->first) && !c.problem.varies(window->stop);
  use::Telescope telescope{&e, 1, {}, c.fresh("n", true), is_fixed, nullptr};
  const Poly& n = telescope.index;
  const Formula inside = is_fixed ? window->holds(n) : truth(true);
  const Partial<Poly> own = summand(c, e, n);
  if (!guess_partial_sums(c, own.value, inside, telescope)) return std::nullopt;

  Context side = c;
  const Partial<Poly> before = partial_sum(side.problem, telescope, n);
  const Poly step = partial_sum(side.problem, telescope, n + 1).value - before.value;
  telescope.proof =
      proves(side, fmt::format("the partial sums of {} have the formula that was guessed", e.span.brief()),
             implies(inside, own.defined & before.defined & equal(telescope.scale * own.value, step)));
  if (!telescope.proof) return std::nullopt;
  c.outline.note(fmt::format("Each term of {} is the step of a formula for its partial sums.", e.span.brief()));
  const Poly first = c.problem.choose(c.problem.nonnegative(window->first), window->first, 0);
  telescope.first = first;
  telescope.stop = window->stop;
  c.problem.record({telescope});
  const Poly start = partial_sum(c.problem, telescope, first).value;
  const Poly difference = partial_sum(c.problem, telescope, window->stop).value - start;
  return Fraction{c.problem.choose(below(first, window->stop), difference, 0), telescope.scale};
}

}  // namespace

const Expr* bounding_interval(const Expr& set) {
  const Expr& e = lang::meaning(set);
  if (e.op == Op::interval) return &e;
  const bool is_cut = e.op == Op::where || e.op == Op::intersection || e.op == Op::difference;
  return is_cut || (e.op == Op::listed && e.args.size() == 1) ? bounding_interval(e.arg(0)) : nullptr;
}

std::optional<Window> window_of(Context& c, const Expr& e) {
  if (e.op == Op::density) return std::nullopt;
  const Expr* interval = e.op == Op::sum ? bounding_interval(e.arg(0)) : nullptr;
  if (e.op == Op::sum && interval == nullptr) return std::nullopt;
  const Poly first = ceil(c, term(c, interval != nullptr ? interval->arg(0) : e.arg(1)));
  return Window{first, interval != nullptr ? floor(c, term(c, interval->arg(1))) + 1 : ceil(c, term(c, e.arg(2)))};
}

Partial<Poly> summand(Context& c, const Expr& e, const Poly& index) {
  return c.collect([&] {
    const Formula inside =
        lang::meaning(e.arg(0)).op == Op::interval && e.op == Op::sum ? truth(true) : member(c, e.arg(0), index);
    if (e.op == Op::count) return c.problem.choose(inside, 1, 0);
    return c.problem.choose(
        inside, c.guarded(inside, [&] { return c.with(e, index, [&] { return integer(c, e.arg(1)); }); }), 0);
  });
}

Fraction total(Context& c, const Expr& e) {
  std::optional<Fraction> found;
  try {
    if (has_fixed_summand(e) && e.op != Op::sum) found = count_heaps(c, e);
    if (found) return *found;
    if (has_fixed_summand(e)) found = count_indices(c, e);
  } catch (const OutsideFragment&) {
    found = telescoped(c, e);
    if (!found) throw;
  }
  if (!found) found = telescoped(c, e);
  if (found) {
    member(c, e.arg(0), c.fresh("x", true));  // The set must be defined outside the window too.
    return *found;
  }
  throw OutsideFragment(e, e.op == Op::density
                               ? "a density needs a set that is made of shifts of one set {w(n) for n >= 0}"
                               : "it does not follow from the shifts of one set {w(n) for n >= 0}, and no formula for "
                                 "its partial sums over an interval was found");
}

}  // namespace nimprove::arithmetic
