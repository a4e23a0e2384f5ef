// If w increases and w(n + L) = w(n) + H on the integers, every shifted copy of its image has L members in any H
// consecutive integers. So a weighted sum of such copies and of all heaps has a total that is linear in L and H. The
// weights are guessed, and side conditions confirm them.
#include "verify/engines/arithmetic/rules/counts.hpp"

#include <fmt/format.h>

#include "verify/engines/arithmetic/goals.hpp"
#include "verify/engines/arithmetic/guess/venn.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/anchors.hpp"
#include "verify/engines/arithmetic/rules/descriptions.hpp"
#include "verify/engines/arithmetic/rules/sums.hpp"

namespace nimprove::arithmetic {
namespace {

constexpr std::string_view no_weights =
    "it does not follow from which of the file's sets overlap; name more shifts of its set with 'let'";

/// A regular set with an anchor that passes the test.
std::optional<std::size_t> bracket_with(Context& c, const std::function<bool(const Anchor&)>& test) {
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
  c.outline.note(
      fmt::format("Each shift of the values of {} has {} members among any {} consecutive numbers. That gives the "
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
    if (part.op == lang::Op::literal && e.op == lang::Op::sum)
      likely.insert({part.value.numerator(), -part.value.numerator()});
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

}  // namespace

std::optional<Fraction> count_heaps(Context& c, const Expr& e) {
  const Expr& set = e.arg(0);
  const std::optional<Venn> kept = c.state<std::optional<Venn>>();
  const Poly heap = kept ? kept->heap : c.fresh("x", true);
  const auto in_set = c.collect([&] { return member(c, set, heap); });
  apply_descriptions(c);
  const auto bracket = bracket_with(c, [&](const Anchor& placed) { return !c.problem.varies(placed.heap - heap); });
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
  const std::optional<Window> window = e.op == lang::Op::count ? window_of(c, e) : std::nullopt;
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

std::optional<Fraction> count_indices(Context& c, const Expr& e) {
  const std::optional<Window> window = window_of(c, e);
  if (!window) return std::nullopt;
  const Poly index = c.fresh("n", true);
  c.witnesses.push_back(index);
  const Partial<Poly> own = summand(c, e, index);
  apply_descriptions(c);
  std::erase(c.witnesses, index);
  const auto bracket = bracket_with(c, [&](const Anchor& placed) { return placed.index == index; });
  if (!bracket) return std::nullopt;
  const Bracket set = brackets(c)[*bracket];
  const Poly value = bracket_term(c, *set.binder, *set.term, index);
  const Poly strides = strides_in(c, e, *window, set.stride->indices);

  const Poly between = c.fresh("x", false);
  const Formula is_between = !equal(anchor(c, *bracket, between).excess, 0);
  for (const Anchor& placed : set.anchors) {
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

}  // namespace nimprove::arithmetic
