// Membership in {w(n) for n ...} without a quantifier. If w increases, each y has exactly one anchor n with
// w(n) <= y < w(n + 1), and y is a value of w exactly when w(n) = y. That can be negated freely.
#include <fmt/format.h>

#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// A natural number that is at most every member of the binder's domain; for `n >= c`, the least member.
Poly first_index(Context& c, const Expr& binder) {
  if (binder.arg(0).op != Op::from) return 0;
  const Poly bound = ceil(c, term(c, binder.arg(0).arg(0)));
  return c.problem.choose(c.problem.nonnegative(bound), bound, 0);
}

/// Adding a common multiple of its divisors to n takes each floor in w along by a whole number. The normal form shows
/// whether w as a whole then moves by a fixed amount. `index` is one at which w has been encoded.
std::optional<Stride> find_stride(Context& c, const Expr& binder, const Expr& term, const Poly& index) {
  Stride stride{1, 0, {}};
  Context trial = c;
  const std::size_t earlier = trial.problem.floors().size();
  const Poly n = trial.fresh("n", false);
  const Poly here = bracket_term(trial, binder, term, n);
  for (std::size_t i = earlier; i < trial.problem.floors().size(); ++i)
    stride.divisors.push_back(trial.problem.floors()[i].bottom);
  // A floor of a floor needs the product of their divisors, and not just a common multiple.
  for (const bool nested : {false, true}) {
    stride.indices = 1;
    for (const Poly& divisor : stride.divisors)
      stride.indices = nested ? stride.indices * divisor : common_multiple(stride.indices, divisor);
    stride.heaps = bracket_term(trial, binder, term, n + stride.indices) - here;
    const auto foreign = [&](Var v) {
      return v >= c.problem.variables().size() || Poly::variable(v) == index || c.problem.variables()[v].varying;
    };
    if (!stride.heaps.has_variable(foreign) && !stride.indices.has_variable(foreign) && !stride.heaps.is_zero())
      return stride;
  }
  return std::nullopt;
}

std::optional<Growth> prove_growth(Context& c, const Expr& binder, const Expr& term) {
  using enum Growth::Kind;
  for (const Growth::Kind kind : {strict, strict_on_domain, weak}) {
    Context side(*c.setting);
    constrain(side, c.constraints);
    for (const Step& step : c.steps) take(side, step);
    // Inner variables may be given any integer, even one outside their domain.
    for (const std::uint32_t variable : binder.free) {
      if (!side.variables.contains(variable)) side.variables[variable] = side.fresh("v", false);
    }
    const Poly n = side.fresh(binder.text, false);
    std::optional<Stride> stride;
    const auto goal = side.collect([&] {
      const auto at = [&](const Poly& index) { return side.with(binder, index, [&] { return integer(side, term); }); };
      const Poly here = at(n);
      if (kind != weak) return above(at(n + 1), here);
      stride = find_stride(side, binder, term, n);
      return stride ? at_least(at(n + 1), here) & above(stride->heaps, 0) : truth(false);
    });
    if (goal.value.is(false)) continue;
    const Formula where = kind == strict_on_domain ? at_least(n, first_index(side, binder)) : truth(true);
    const std::string title =
        fmt::format("{} {} as {} grows", term.span.brief(),
                    kind == weak ? "never decreases, and has no bound," : "increases", binder.text);
    if (Proof proof = proves(side, title, implies(where, goal.defined & goal.value)))
      return Growth{&binder, &term, kind, std::move(proof), n, std::move(stride)};
  }
  return std::nullopt;
}

/// A term that need not increase, but has a short fixed stride, gives a union of arithmetic progressions.
std::optional<Formula> in_progressions(Context& c, const Expr& image, const Poly& x) {
  constexpr int longest = 1000;
  const Expr& term = image.arg(1);
  const auto stride = image.arg(0).op == Op::from && !term.uses_game ? find_stride(c, image, term, 0) : std::nullopt;
  const auto indices = stride ? stride->indices.constant() : std::nullopt;
  if (!(indices > 0 && indices <= longest) || !stride->heaps.constant()) return std::nullopt;
  c.outline.note(fmt::format("The values of `{}` are a union of arithmetic progressions.", term.span.brief()));
  const Poly any = c.fresh(image.text, true);
  term_at(c, image, any, member(c, image.arg(0), any));
  const Number step = *stride->heaps.constant();
  const Division own = c.problem.divide(x, abs(step));
  std::vector<Formula> hits;
  use::Quantifier tried{&image, {}};
  for (Number i = 0; i < *indices; i += 1) {
    const Poly index = first_index(c, image) + i;
    const Poly first = bracket_term(c, image, term, index);
    const Division start = c.problem.divide(first, abs(step));
    hits.push_back(equal(own.remainder, start.remainder) & (step > 0 ? at_least(x, first) : at_most(x, first)));
    tried.points.push_back(index + (own.quotient - start.quotient) * (*indices * step.sign()));
  }
  c.problem.record({std::move(tried)});
  return any_of(hits);
}

/// Normal forms show whether two terms differ by a fixed amount.
void find_original(Context& c, Bracket& set) {
  const std::vector<Bracket>& all = brackets(c);
  for (std::size_t i = 0; i < all.size() && set.is_fixed() && !set.original; ++i) {
    if (!all[i].is_fixed() || all[i].original || c.outer_variables.contains(all[i].binder->index)) continue;
    Context trial = c;
    const Poly n = trial.fresh("n", false);
    const Poly own = bracket_term(trial, *set.binder, *set.term, n);
    const Poly offset = own - bracket_term(trial, *all[i].binder, *all[i].term, n);
    if (offset.has_variable([&](Var v) { return v >= c.problem.variables().size(); }) || c.problem.varies(offset))
      continue;
    set.original = i;
    set.offset = offset;
  }
}

/// An index n that has come up, if the heap is w(n) plus a fixed amount and some strides. This is only a guess.
std::optional<Poly> index_in(const Context& c, const Growth& growth, const Poly& heap) {
  std::vector<Poly> indices = c.witnesses;
  for (const Problem::Floor& floor : c.problem.floors()) {
    if (std::ranges::count(indices, floor.top) == 0) indices.push_back(floor.top);
  }
  std::optional<Context> trial;
  for (const Poly& n : indices) {
    const auto is_in_heap = [&](Var v) { return c.problem.variables()[v].varying && !heap.cofactor(v).is_zero(); };
    // A heap that is only a shift of the index gets an anchor of the usual kind.
    if (!n.has_variable(is_in_heap) || !c.problem.varies(heap - n)) continue;
    if (!trial) trial = c;
    const Poly offset = heap - bracket_term(*trial, *growth.binder, *growth.term, n);
    if (!trial->problem.varies(offset)) return n;
    if (offset.has_variable([&](Var v) { return !n.cofactor(v).is_zero(); })) continue;
    const std::optional<Stride> stride = find_stride(*trial, *growth.binder, *growth.term, n);
    if (stride && divide_exactly(offset, stride->heaps)) return n;
  }
  return std::nullopt;
}

void keep(Context& c, std::size_t bracket, const Placement& made) {
  const Bracket set = brackets(c)[bracket];
  if (set.growth->kind != Growth::Kind::strict_on_domain && set.anchors.empty()) {
    std::optional<Stride> stride = find_stride(c, *set.binder, *set.term, made.index);
    brackets(c)[bracket].stride = std::move(stride);
  }
  brackets(c)[bracket].anchors.push_back(made);
}

/// If w increases on all integers then n is the anchor of w(n), and the anchors of nearby heaps can start from there.
void anchor_own_value(Context& c, std::size_t bracket, const Poly& heap) {
  const Bracket set = brackets(c)[bracket];
  const auto is_near = [&](const Placement& known) { return !c.problem.varies(heap - known.heap); };
  if (set.growth->kind != Growth::Kind::strict || std::ranges::any_of(set.anchors, is_near)) return;
  const std::optional<Poly> index = index_in(c, *set.growth, heap);
  if (!index) return;
  const Poly value = bracket_term(c, *set.binder, *set.term, *index);
  c.problem.record({use::Rise{*set.growth, *index}, {*index}});
  keep(c, bracket, {value, *index, 0, value, 0});
}

}  // namespace

Poly bracket_term(Context& c, const Expr& binder, const Expr& term, const Poly& index) {
  return c.collect([&] { return c.with(binder, index, [&] { return integer(c, term); }); }).value;
}

std::size_t bracket(Context& c, const Expr& binder, const Expr& term) {
  for (const auto& [variable, value] : c.outer_variables)
    NIMPROVE_ASSERT(!binder.uses(variable) || c.variables.at(variable) == value, "an outer variable keeps its value");
  std::vector<Poly> values = c.values_for(binder);
  auto& all = brackets(c);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].binder == &binder && all[i].term == &term && all[i].values == values) return i;
  }
  auto& proved = c.setting->growth;
  const std::tuple key(&binder, &term, c.constraints, c.steps, c.setting->rewriting);
  // The proof takes the steps again, and so may meet this set. It then finds no growth.
  if (proved.try_emplace(key).second && !term.uses_game) proved[key] = prove_growth(c, binder, term);
  Bracket made{&binder, &term, std::move(values), proved[key]};
  find_original(c, made);
  all.push_back(std::move(made));
  return all.size() - 1;
}

Placement anchor(Context& c, std::size_t bracket, const Poly& heap) {
  auto& all = brackets(c);
  NIMPROVE_ASSERT(all[bracket].growth.has_value(), "an anchor is taken only where the term is proved to grow");
  const Growth growth = *all[bracket].growth;
  if (const auto original = all[bracket].original) {
    const Poly offset = all[bracket].offset;
    const Placement same = anchor(c, *original, heap - offset);
    c.problem.record({use::Anchor{growth, heap, same.index, std::nullopt}});
    return {heap, same.index, same.excess, same.term + offset, same.step, same.family};
  }
  anchor_own_value(c, bracket, heap);
  const Expr& binder = *growth.binder;
  const Expr& term = *growth.term;
  c.outline.note(fmt::format(
      "Each number lies between two consecutive values of `{}`, and is a value only if it is the lower one.",
      term.span.brief()));
  const bool everywhere = growth.kind != Growth::Kind::strict_on_domain;
  const Stride stride = all[bracket].stride.value_or(Stride{});
  std::optional<Placement> near;
  Poly strides;
  for (const Placement& known : all[bracket].anchors) {
    const Division offset =
        stride.heaps.is_zero() ? Division{0, heap - known.heap} : reduce(heap - known.heap, stride.heaps);
    if (offset.remainder.is_zero()) {
      const Poly index = known.index + offset.quotient * stride.indices;
      c.problem.record({use::Anchor{growth, heap, index, std::nullopt}});
      return {heap, index, known.excess, known.term + heap - known.heap, known.step, known.family};
    }
    const bool is_nearer = !c.problem.varies(heap - known.heap) && (!near || c.problem.varies(heap - near->heap));
    if (is_nearer || (!near && c.problem.related(heap, known.heap))) {
      near = known;
      strides = offset.quotient;
    }
  }

  // Sums of floors are odd about -1/2. So if the heap falls as an earlier one rises, its anchor is near -1 less that
  // one's.
  for (std::size_t i = 0; !near && all[bracket].is_regular() && i < all[bracket].anchors.size(); ++i) {
    const Placement known = all[bracket].anchors[i];
    const Poly sum = c.problem.expanded(heap + known.heap);
    const Division offset = reduce(sum, stride.heaps);
    if (!c.problem.varies(known.heap) || c.problem.varies(offset.remainder)) continue;
    const Poly mirrored = bracket_term(c, binder, term, -1 - known.index);
    near = {heap - sum, -1 - known.index, -known.excess - known.term - mirrored, mirrored, -known.step, known.family};
    strides = offset.quotient;
  }

  // An anchor near another is written relative to it, so that their large parts cancel.
  const std::string note = fmt::format("places {} among the values of {}", c.problem.show(heap), term.span.brief());
  const Poly unknown = c.problem.opaque(near ? "k" : binder.text, note, false);
  Placement made{heap, near ? near->index + strides * stride.indices + unknown : unknown};
  made.step = near ? near->step + unknown : unknown;
  made.term = bracket_term(c, binder, term, made.index);
  made.excess =
      near ? near->excess + (heap - near->heap) - (made.term - near->term) : c.problem.alias("t", heap - made.term);
  Formula placed =
      at_least(made.excess, 0) & below(made.excess, bracket_term(c, binder, term, made.index + 1) - made.term);
  if (!everywhere) {
    const Poly first = c.collect([&] { return first_index(c, binder); }).value;
    const Formula reached = at_least(heap, bracket_term(c, binder, term, first));
    placed = implies(reached, at_least(made.index, first) & placed) & implies(!reached, equal(made.index, first));
  }
  c.problem.settle(unknown, placed);
  c.problem.record({use::Anchor{growth, heap, made.index, unknown}, {unknown}});
  made.family = c.problem.enrol(near ? near->family : std::nullopt, 1, {made.index, unknown, made.step});
  for (Placement& known : all[bracket].anchors) {
    if (near && known.heap == near->heap) known.family = made.family;
  }
  keep(c, bracket, made);
  return made;
}

Formula in_image(Context& c, const Expr& image, const Poly& x) {
  const Expr& domain = image.arg(0);
  if (const auto indices = candidates(c, domain)) {
    std::vector<Formula> hits;
    for (const Poly& n : *indices) hits.push_back(is_value_at(c, image, n, x));
    c.problem.record({use::Quantifier{&image, *indices}});
    return any_of(hits);
  }
  const Expr& term = lang::unguarded(image.arg(1));
  const std::size_t found = bracket(c, image, term);
  const std::optional<Growth> growth = brackets(c)[found].growth;
  if (!growth || (growth->kind == Growth::Kind::weak && domain.op != Op::from)) {
    const std::optional<Formula> inside = in_progressions(c, image, x);
    return inside ? *inside : !universal(c, image, x);
  }
  if (&term != image.args[1]) {
    // The term must not be negative. It grows, so if the indices have no gaps then the first one tells.
    const Poly index = domain.op == Op::from ? first_index(c, image) : c.fresh(image.text, true);
    term_at(c, image, index, domain.op == Op::from ? truth(true) : member(c, domain, index));
  }
  const Placement placed = anchor(c, found, x);
  if (domain.op == Op::from)
    return equal(placed.excess, 0) & at_least(x, bracket_term(c, image, term, first_index(c, image)));
  if (lang::meaning(domain).op != Op::interval)
    member(c, domain, c.fresh(image.text, true));  // It is defined everywhere.
  return equal(placed.excess, 0) & member(c, domain, placed.index);
}

}  // namespace nimprove::arithmetic
