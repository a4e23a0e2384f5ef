// The least period T and preperiod Q of a game whose values an earlier statement gives. Once some p is proved to be a
// period of all large heaps, T divides p; so T = p if it cannot be p / 2 or less. That is shown in one of two ways:
//   - If a class of the game is eventually a shift of {w(n)}, then T carries that set onto itself, so
//     w(n + K) = w(n) + T for some K >= 1 and all n. At n = -1 and 0 this puts the longest gap on a longest gap.
//   - Otherwise T must repeat the values at the landmarks of the description.
// Q is at most q if p holds from q on, and at least q if p fails at q - 1.
#include <fmt/format.h>

#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

struct Periods {
  SymbolicGame game;
  bool outcomes;
  Poly preperiod;
  Poly period;
};

/// What a shorter period would imply at a large heap. That heap plus `phase` may be taken as a multiple of the period.
struct Alignment {
  Formula facts;
  std::optional<Poly> phase = std::nullopt;
};

Formula same_value(Context& c, const Periods& periods, const Poly& a, const Poly& b) {
  const Poly first = nim_value(c, periods.game, a);
  const Poly second = nim_value(c, periods.game, b);
  return periods.outcomes ? iff(equal(first, 0), equal(second, 0)) : equal(first, second);
}

/// The strides and the moduli that the description of a heap took.
std::vector<Poly> moduli_at(Context& c, const Poly& heap) {
  std::vector<Poly> found;
  const auto note = [&](const Poly& modulus) {
    if (!c.problem.varies(modulus) && std::ranges::count(found, modulus) == 0) found.push_back(modulus);
  };
  for (const Bracket& set : brackets(c)) {
    if (set.stride) note(set.stride->heaps);
  }
  for (const Problem::Floor& floor : c.problem.floors()) {
    if (!c.problem.varies(floor.top - heap)) note(floor.bottom);
  }
  if (found.size() > 1) note(common_multiple(found[0], found[1]));
  return found;
}

/// The numbers that the statement compares with the operation `op`.
std::vector<Poly> compared_with(Context& c, Op op) {
  std::vector<Poly> found;
  if (c.leaf == nullptr) return found;
  lang::visit(*c.leaf, [&](const Expr& part) {
    if ((!lang::is_comparison(part.op) && part.op != Op::divides) || !part.closed()) return part.uses_game;
    for (const std::size_t side : {0U, 1U}) {
      if (part.arg(side).uses_game || lang::meaning(part.arg(1 - side)).op != op) continue;
      const Poly value = c.collect([&] { return floor(c, term(c, part.arg(side))); }).value;
      if (!c.problem.varies(value)) found.push_back(value);
    }
    return false;
  });
  return found;
}

void bound_preperiod(Context& c, const Periods& periods, const use::Periodic& known, const Poly& claimed) {
  const Poly& period = known.period;
  const std::string from = c.problem.show(claimed);
  c.outline.note(
      fmt::format("The least preperiod is `{}` if the period holds from there on, and fails just before.", from));
  Context later = c;
  const Poly heap = later.fresh("x", true);
  const std::string holds = "the period holds from " + from + " on";
  if (const Proof proof =
          proves(later, holds, implies(at_least(heap, claimed), same_value(later, periods, heap, heap + period)))) {
    c.grant(equal(periods.preperiod, 0) | at_most(periods.preperiod, claimed), holds);
    c.problem.record({use::HoldsFrom{known, claimed, heap, proof}, {periods.preperiod}});
  }
  if (claimed.is_zero()) return;
  Context before = c;
  if (const Proof proof =
          proves(before, "the period fails just before " + from,
                 at_most(claimed, 0) | !same_value(before, periods, claimed - 1, claimed - 1 + period))) {
    c.grant(at_least(periods.preperiod, claimed), "the period fails just before " + from);
    c.problem.record({use::FailsBefore{known, claimed, proof}, {periods.preperiod}});
  }
}

/// A positive multiple of c*u1, c*u2, ..., where the u's are coprime in pairs, is at least c*u1*u2*...
void bound_by_common_multiple(Context& c, const Poly& multiple, const std::vector<Poly>& divisors) {
  if (divisors.empty()) return;
  const std::set<Poly> distinct(divisors.begin(), divisors.end());
  Poly shared = 0;
  for (const Poly& divisor : distinct) shared = common_factor(shared, divisor);
  std::vector<Formula> premises{above(multiple, 0)};
  std::vector<Poly> parts;
  Poly product = shared;
  for (const Poly& divisor : distinct) {
    const Poly part = *divide_exactly(divisor, shared);
    premises.push_back(above(divisor, 0) & equal(c.problem.divide(multiple, divisor).remainder, 0));
    for (const Poly& other : parts) premises.push_back(equal(c.problem.gcd(other, part), 1));
    parts.push_back(part);
    product = product * part;
  }
  c.problem.add(Fact::Kind::lemma, implies(all_of(premises), at_least(multiple, product)),
                "a common multiple is at least the lcm");
  c.problem.record({use::CommonMultiple{multiple, shared, parts}, {multiple}});
}

/// What follows for the least period, if a class of the game is a shift of a set {w(n)}.
std::optional<Alignment> aligned_with_bracket(Context& c, const Periods& periods, const use::Periodic& known) {
  const Poly& heap = known.heap;
  const Poly value = nim_value(c, periods.game, heap);
  for (Number wanted = 0; wanted <= (periods.outcomes ? 0 : 1); wanted += 1) {
    for (const Bracket& set : std::vector(brackets(c))) {
      if (!set.is_regular()) continue;
      for (const Placement& placed : set.anchors) {
        if (c.problem.varies(placed.heap - heap)) continue;
        const Proof proof = proves(c,
                                   fmt::format("for large x, g(x) = {} exactly when {} is a value of {}", wanted.str(),
                                               c.problem.show(placed.heap), set.term->span.brief()),
                                   eventually(c, heap, iff(equal(value, wanted), equal(placed.excess, 0))));
        if (!proof) continue;
        const Poly shift = c.problem.opaque("K", "the number of terms in the least period", true);
        const auto w = [&](const Poly& n) { return bracket_term(c, *set.binder, *set.term, n); };
        const std::vector<Poly> indices{0, -1};
        std::vector<Formula> facts{above(shift, 0)};
        for (const Poly& n : indices) facts.push_back(equal(w(shift + n), w(n) + periods.period));
        facts.push_back(implies(at_least(shift, set.stride->indices), at_least(periods.period, set.stride->heaps)));
        const use::Anchor copy{*set.growth, placed.heap, placed.index, std::nullopt};
        c.problem.record({use::Aligned{known, copy, *set.stride, wanted, shift, indices, proof}});
        bound_by_common_multiple(c, shift, set.stride->divisors);
        return Alignment{all_of(facts)};
      }
    }
  }
  return std::nullopt;
}

/// That from some large heap with remainder 0, the least period repeats the values on both sides of each point where
/// the description changes its case.
Alignment aligned_at_landmarks(Context& c, const Periods& periods, const use::Periodic& known) {
  const Poly& heap = known.heap;
  const Poly& period = known.period;
  constexpr std::size_t most_landmarks = 24;
  const auto cycle = std::ranges::find_if(c.problem.floors(), [&](const Problem::Floor& floor) {
    return floor.bottom == period && !c.problem.varies(floor.top - heap) && floor.result.remainder.terms().size() == 1;
  });
  const Poly phase = cycle != c.problem.floors().end() ? cycle->top - heap : 0;
  const Poly rest = cycle != c.problem.floors().end() ? cycle->result.remainder
                                                      : c.problem.alias("r", c.problem.divide(heap, period).remainder);
  std::set<Poly> landmarks{-1, 0};
  visit(c.problem.formulas(), [&](const Formula& atom) {
    const Number slope = atom.poly().coefficient({variable_of(rest)});
    if (abs(slope) != 1 || c.problem.varies(atom.poly() - slope * rest)) return;
    const Poly change = reduce(rest - slope * atom.poly() + (slope < 0 ? 1 : 0), period).remainder;
    if (landmarks.size() < most_landmarks) landmarks.insert({change - 1, change});
  });
  std::vector<Formula> facts{equal(rest, 0)};
  for (const Poly& landmark : landmarks) {
    facts.push_back(same_value(c, periods, heap + landmark, heap + landmark + periods.period));
    c.problem.record({use::RepeatsAt{known, heap + landmark}});
  }
  apply_descriptions(c);
  return {all_of(facts), phase};
}

Periods find_periods(Context& c, const Expr& e, const SymbolicGame& game, bool outcomes) {
  if (c.setting->known.empty() || !e.closed()) {
    throw OutsideFragment(e, "a least period needs an earlier statement that gives the nim-values");
  }
  const auto opaque = [&](const std::string& name) { return c.problem.opaque(name, "the least " + name, true, false); };
  Periods periods{game, outcomes, opaque("preperiod"), opaque("period")};
  const use::LeastPeriods least{game.written, outcomes, periods.preperiod, periods.period};
  c.problem.record({least});
  // The statement's own number comes first: if it is right, it is the least.
  std::vector<Poly> likely = compared_with(c, outcomes ? Op::outcome_period : Op::period);
  const std::vector<Poly> starts = compared_with(c, outcomes ? Op::outcome_preperiod : Op::preperiod);
  // A new heap, with what earlier statements say of its value. In `at_large`, only large heaps may be asked about.
  const Poly heap = c.large_heap.emplace(c.fresh("x", true));
  nim_value(c, game, heap);
  apply_descriptions(c);
  const Context at_large = c;
  c.large_heap.reset();
  for (const Poly& modulus : moduli_at(c, heap)) {
    if (std::ranges::count(likely, modulus) == 0) likely.push_back(modulus);
  }
  // But a stride shifts the sets at sight, where an equal number with an `if` or a quotient in it takes Z3 for ever.
  if (std::ranges::any_of(brackets(c), &Bracket::is_regular)) {
    const auto is_opaque = [&](Var v) { return c.problem.meaning_of<meaning::Input>(v) == nullptr; };
    std::ranges::stable_sort(likely, {}, [&](const Poly& period) { return period.has_variable(is_opaque); });
  }
  use::Periodic known{least, {}, heap, nullptr};
  for (auto period = likely.begin(); period != likely.end() && !known.proof; ++period) {
    Context side = at_large;
    const Formula repeats = same_value(side, periods, heap, heap + *period);
    apply_descriptions(side);
    known.period = *period;
    known.proof = proves(side, fmt::format("{} is a period of all large heaps", c.problem.show(*period)),
                         is_valid(game) & above(*period, 0) & eventually(side, heap, repeats));
  }
  if (!known.proof) throw OutsideFragment(e, "no period could be proved from the earlier statements");
  const Poly& p = known.period;
  c.outline.note(
      fmt::format("The least period divides the period `{}`, so it is that number unless it is at most half of it.",
                  c.problem.show(p)));

  Context side = at_large;
  for (Context* each : {&c, &side}) each->problem.record({known, {periods.period}});
  std::optional<Alignment> aligned = aligned_with_bracket(side, periods, known);
  if (!aligned) aligned = aligned_at_landmarks(side, periods, known);
  const Formula shorter = above(periods.period, 0) & at_most(2 * periods.period, p);
  if (const Proof proof = proves(side, "no period is half of " + c.problem.show(p) + " or less",
                                 eventually(side, heap, !(shorter & aligned->facts)))) {
    c.problem.record({use::NoShorterPeriod{known, aligned->phase, proof}, {periods.period}});
    periods.period = p;
  } else {
    c.grant((shorter | equal(periods.period, p)) & equal(c.problem.divide(p, periods.period).remainder, 0),
            "the least period divides the period " + c.problem.show(p));
    c.problem.record({use::PeriodDivides{known}, {periods.period}});
  }
  for (const Poly& claimed : starts) bound_preperiod(c, periods, known, claimed);
  c.doubt = OutsideFragment(e, "the rule for least periods does not settle it").what();
  return periods;
}

}  // namespace

Poly least_period(Context& c, const Expr& e) {
  const SymbolicGame game = rules(c, e.arg(0));
  const bool outcomes = e.op == Op::outcome_period || e.op == Op::outcome_preperiod;
  auto& all = c.state<std::vector<Periods>>();
  auto known = std::ranges::find_if(all, [&](const Periods& p) { return p.game == game && p.outcomes == outcomes; });
  if (known == all.end()) {
    Periods found = find_periods(c, e, game, outcomes);
    known = all.insert(all.end(), std::move(found));
  }
  return e.op == Op::period || e.op == Op::outcome_period ? known->period : known->preperiod;
}

}  // namespace nimprove::arithmetic
