// Sums and counts over a window whose length is not a fixed number, and densities.
#include <fmt/format.h>

#include "verify/engines/arithmetic/context.hpp"
#include "verify/engines/arithmetic/guess/guess.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// The integers from `first` up to, but not including, `stop`.
struct Window {
  Poly first, stop;

  [[nodiscard]] Formula holds(const Poly& n) const { return at_least(n, first) & below(n, stop); }
};

/// Outside it, a `count` or a `sum` adds nothing.
std::optional<Window> window_of(Context& c, const Expr& e) {
  if (e.op == Op::density) return std::nullopt;
  const Expr* interval = e.op == Op::sum ? bounding_interval(e.arg(0)) : nullptr;
  if (e.op == Op::sum && interval == nullptr) return std::nullopt;
  const Poly first = ceil(c, term(c, interval != nullptr ? interval->arg(0) : e.arg(1)));
  return Window{first, interval != nullptr ? floor(c, term(c, interval->arg(1))) + 1 : ceil(c, term(c, e.arg(2)))};
}

/// What it adds at a natural number in its window. This must be an integer.
Partial<Poly> summand(Context& c, const Expr& e, const Poly& index) {
  return c.collect([&] {
    const Formula inside =
        lang::meaning(e.arg(0)).op == Op::interval && e.op == Op::sum ? truth(true) : member(c, e.arg(0), index);
    return c.problem.choose(inside, e.op == Op::count ? Poly(1) : term_at(c, e, index, inside), 0);
  });
}

// Partial sums.
//
// If the summand at n is F(n + 1) - F(n) throughout a window, the sum is F at its end less F at its start.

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
  c.outline.note(fmt::format("Each term of `{}` is the step of a formula for its partial sums.", e.span.brief()));
  const Poly first = c.problem.choose(c.problem.nonnegative(window->first), window->first, 0);
  telescope.first = first;
  telescope.stop = window->stop;
  c.problem.record({telescope});
  const Poly start = partial_sum(c.problem, telescope, first).value;
  const Poly difference = partial_sum(c.problem, telescope, window->stop).value - start;
  return Fraction{c.problem.choose(below(first, window->stop), difference, 0), telescope.scale};
}

// Shifted copies.
//
// If w increases and w(n + L) = w(n) + H on the integers, every shifted copy of its image has L members in any H
// consecutive integers. So a weighted sum of such copies and of all heaps has a total that is linear in L and H. The
// weights are guessed, and side conditions confirm them.

constexpr std::string_view no_weights =
    "it does not follow from which of the file's sets overlap; name more shifts of its set with 'let'";

/// A regular set with an anchor that passes the test.
std::optional<std::size_t> bracket_with(Context& c, const std::function<bool(const Placement&)>& test) {
  for (std::size_t i = 0; i < brackets(c).size(); ++i) {
    const Bracket& set = brackets(c)[i];
    if (set.is_regular() && std::ranges::any_of(set.anchors, test) &&
        proves(c, "the stride is positive", above(set.stride->indices, 0)))
      return i;
  }
  return std::nullopt;
}

Poly weighted_at(Context& c, std::size_t bracket, const use::WeightedSum& sum, const Poly& heap) {
  Poly total = sum.constant;
  for (const auto& [weight, shift] : sum.copies)
    total += c.problem.choose(equal(anchor(c, bracket, heap + shift).excess, 0), weight, 0);
  return total;
}

Poly total_in_stride(Context& c, const use::WeightedSum& sum) {
  c.outline.note(fmt::format(
      "Each shift of the values of `{}` has `{}` members among any `{}` consecutive numbers. That gives the "
      "count of a weighted sum of shifts.",
      sum.growth.term->span.brief(), c.problem.show(sum.stride.indices), c.problem.show(sum.stride.heaps)));
  Poly total = sum.constant * sum.stride.heaps;
  for (const auto& [weight, shift] : sum.copies) total += weight * sum.stride.indices;
  return total;
}

Poly strides_in(Context& c, const Expr& e, const Window& window, const Poly& stride) {
  const std::optional<Poly> strides = divide_exactly(window.stop - window.first, stride);
  if (!strides || !proves(c, "the counted window is a whole number of strides",
                          at_least(window.first, 0) & at_least(window.stop, window.first)))
    throw OutsideFragment(e, fmt::format("the window must be a multiple of {} long", c.problem.show(stride)));
  return *strides;
}

/// A guess at the summand's value where w(index) lies in each region.
std::vector<Number> values_on_regions(Context& c, const Expr& e, const Venn& venn, const Poly& heap,
                                      const Formula& inside, const Poly& summand) {
  std::set<Number> likely{0, 1};
  lang::visit(e, [&](const Expr& part) {
    if (part.op == Op::literal && e.op == Op::sum) likely.insert({part.value.numerator(), -part.value.numerator()});
    return part.type == lang::Type::number;
  });
  std::vector<Number> values;
  for (const Venn::Region& region : venn.regions) {
    const Formula there = inside & in_region(c, venn, region, heap);
    const auto found = std::ranges::find_if(likely, [&](const Number& value) {
      return (value == 0 && there.is(false)) ||
             proves(c, fmt::format("the summand is {} on the Venn region {}", value.str(), region_name(region)),
                    implies(there, equal(summand, value)));
    });
    if (found == likely.end()) throw OutsideFragment(e, no_weights);
    values.push_back(there.is(false) ? 0 : *found);
  }
  return values;
}

/// A `count` or a `density` of heaps. Like the next, it is empty if there is no set {w(n)} to make copies of.
std::optional<Fraction> count_heaps(Context& c, const Expr& e) {
  const Expr& set = e.arg(0);
  const std::optional<Venn> kept = c.state<std::optional<Venn>>();
  const Poly heap = kept ? kept->heap : c.fresh("x", true);
  const auto in_set = c.collect([&] { return member(c, set, heap); });
  apply_descriptions(c);
  const auto bracket = bracket_with(c, [&](const Placement& placed) { return !c.problem.varies(placed.heap - heap); });
  if (!bracket) return std::nullopt;
  const Venn venn = kept ? *kept : find_venn(c, *bracket, heap);
  c.state<std::optional<Venn>>() = venn;
  // The set must be defined at every heap. That is said of a heap of its own, since a hypothesis that holds only where
  // the count is defined must not restrict the heap that the side conditions are about.
  if (c.problem.varies(in_set.defined)) {
    member(c, set, c.fresh("x", true));
  } else {
    c.require(in_set.defined);
  }

  const Poly period = brackets(c)[venn.bracket].stride->heaps;
  const std::optional<Window> window = e.op == Op::count ? window_of(c, e) : std::nullopt;
  const std::optional<Poly> strides = window ? std::optional(strides_in(c, e, *window, period)) : std::nullopt;
  const auto throughout = [&](const Context& side, const std::string& title, const Formula& goal) {
    if (window && !e.closed()) return proves(side, title, goal);
    return proves(side, (window ? "in the window, " : "for large x, ") + title,
                  window ? implies(window->holds(heap), goal) : eventually(side, heap, goal));
  };
  std::vector<Number> values;
  for (const Venn::Region& region : venn.regions) {
    const Formula there = in_region(c, venn, region, heap);
    const std::string title = fmt::format("the Venn region {} lies outside {}", region_name(region), set.span.brief());
    values.emplace_back(throughout(c, title, !(there & in_set.value)) ? 0 : 1);
  }
  const std::optional<use::WeightedSum> sum = find_weights(c, venn, values);
  if (!sum) throw OutsideFragment(e, no_weights);

  Context side = c;
  const Poly weighted = weighted_at(side, venn.bracket, *sum, heap);
  const Proof proof = throughout(
      side, fmt::format("{} is a weighted sum of shifts of {}", set.span.brief(), sum->growth.term->span.brief()),
      implies(in_set.value, equal(weighted, sum->scale)) & implies(!in_set.value, equal(weighted, 0)));
  if (!proof) throw OutsideFragment(e, "the set does not follow the shifts of one set {w(n) for n >= 0} there");
  c.problem.record({use::Count{&e, *sum, heap, strides, proof, e.closed()}});
  const Poly total = total_in_stride(c, *sum);
  return strides ? Fraction{total * *strides, sum->scale} : Fraction{total, sum->scale * period};
}

/// A `count` or a `sum` over the indices n, of something that depends on the copies that hold w(n).
std::optional<Fraction> count_indices(Context& c, const Expr& e) {
  const std::optional<Window> window = window_of(c, e);
  if (!window) return std::nullopt;
  const Poly index = c.fresh("n", true);
  c.witnesses.push_back(index);
  const Partial<Poly> own = summand(c, e, index);
  apply_descriptions(c);
  std::erase(c.witnesses, index);
  const auto bracket = bracket_with(c, [&](const Placement& placed) { return placed.index == index; });
  if (!bracket) return std::nullopt;
  const Bracket set = brackets(c)[*bracket];
  const Poly value = bracket_term(c, *set.binder, *set.term, index);
  const Poly strides = strides_in(c, e, *window, set.stride->indices);

  const Poly between = c.fresh("x", false);
  const Formula is_between = !equal(anchor(c, *bracket, between).excess, 0);
  for (const Placement& placed : set.anchors) {
    if (!c.problem.varies(placed.heap - value)) anchor(c, *bracket, between + placed.heap - value);
  }
  const Venn venn = find_venn(c, *bracket, between);
  const Formula inside = e.closed() ? window->holds(index) : truth(true);
  const auto sum = find_weights(c, venn, values_on_regions(c, e, venn, value, inside, own.value));
  if (!sum) throw OutsideFragment(e, no_weights);

  Context side = c;
  const Formula agrees = equal(weighted_at(side, *bracket, *sum, value), sum->scale * own.value);
  const Proof at_indices = proves(
      side, fmt::format("the summand of {} is a weighted sum of shifts at {}", e.span.brief(), set.term->span.brief()),
      implies(inside, own.defined & agrees));
  side = c;
  const Formula vanishes = equal(weighted_at(side, *bracket, *sum, between), 0);
  const Proof elsewhere = proves(side, "that weighted sum is 0 between the values of " + set.term->span.brief(),
                                 implies(is_between, vanishes));
  if (!at_indices || !elsewhere) throw OutsideFragment(e, no_weights);
  c.problem.record({use::IndexCount{&e, *sum, index, between, strides, at_indices, elsewhere, e.closed()}});
  return Fraction{total_in_stride(c, *sum) * strides, sum->scale};
}

}  // namespace

const Expr* bounding_interval(const Expr& set) {
  const Expr& e = lang::meaning(set);
  if (e.op == Op::interval) return &e;
  const bool is_cut = e.is_any({Op::where, Op::intersection, Op::difference});
  return is_cut || (e.op == Op::listed && e.args.size() == 1) ? bounding_interval(e.arg(0)) : nullptr;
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
