// The least period T and preperiod Q. Once some p is proved to be a period of all large heaps, T divides p; so T = p
// if it cannot be p / 2 or less. That is shown in one of two ways:
//   - If a class of the game is eventually a shift of {w(n)}, then T carries that set onto itself, so
//     w(n + K) = w(n) + T for some K >= 1 and all n. At n = -1 and 0 this puts the longest gap on a longest gap.
//   - Otherwise T must repeat the values at the landmarks of the description.
// Q is at most q if p holds from q on, and at least q if p fails at q - 1.
#include <fmt/format.h>

#include "verify/logic/encoder.hpp"

namespace nimprove::logic {

using lang::Op;

Poly Encoder::least_period(const Expr& e) {
  const SymbolicGame game = rules(e.arg(0));
  const bool outcomes = e.op == Op::outcome_period || e.op == Op::outcome_preperiod;
  auto known =
      std::ranges::find_if(periods_, [&](const Periods& p) { return p.game == game && p.outcomes == outcomes; });
  if (known == periods_.end()) {
    Periods found = find_periods(e, game, outcomes);
    known = periods_.insert(periods_.end(), std::move(found));
  }
  return e.op == Op::period || e.op == Op::outcome_period ? known->period : known->preperiod;
}

Formula Encoder::same_value(const Periods& periods, const Poly& a, const Poly& b) {
  const Poly first = nim_value(periods.game, a);
  const Poly second = nim_value(periods.game, b);
  return periods.outcomes ? iff(equal(first, 0), equal(second, 0)) : equal(first, second);
}

/// A new heap, with what earlier statements say of its value. From now on, only large heaps may be asked about.
Poly Encoder::describe_large_heap(const SymbolicGame& game) {
  large_heap_ = fresh("x", true);
  nim_value(game, *large_heap_);
  apply_descriptions();
  return *large_heap_;
}

/// The strides and the moduli that the description of a heap took.
std::vector<Poly> Encoder::moduli_at(const Poly& heap) const {
  std::vector<Poly> found;
  const auto note = [&](const Poly& modulus) {
    if (!problem_.varies(modulus) && std::ranges::count(found, modulus) == 0) found.push_back(modulus);
  };
  for (const Bracket& set : brackets_) {
    if (set.stride) note(set.stride->heaps);
  }
  for (const Problem::Floor& floor : problem_.floors()) {
    if (!problem_.varies(floor.top - heap)) note(floor.bottom);
  }
  if (found.size() > 1) note(common_multiple(found[0], found[1]));
  return found;
}

/// The numbers that the statement compares with the operation `op`.
std::vector<Poly> Encoder::compared_with(Op op) {
  std::vector<Poly> found;
  if (leaf_ == nullptr) return found;
  lang::visit(*leaf_, [&](const Expr& part) {
    if ((!lang::is_comparison(part.op) && part.op != Op::divides) || !part.closed()) return part.uses_game;
    for (const std::size_t side : {0U, 1U}) {
      if (part.arg(side).uses_game || lang::meaning(part.arg(1 - side)).op != op) continue;
      const Poly value = collect([&] { return floor(term(part.arg(side))); }).value;
      if (!problem_.varies(value)) found.push_back(value);
    }
    return false;
  });
  return found;
}

Encoder::Periods Encoder::find_periods(const Expr& e, const SymbolicGame& game, bool outcomes) {
  if (setting_->known.empty() || !e.closed()) {
    throw OutsideFragment(e, "a least period needs an earlier statement that gives the nim-values");
  }
  const auto opaque = [&](const std::string& name) {
    return problem_.add({name, "the least " + name, meaning::Opaque{}, true, false});
  };
  Periods periods{game, outcomes, opaque("preperiod"), opaque("period")};
  // The statement's own number comes first: if it is right, it is the least.
  std::vector<Poly> candidates = compared_with(outcomes ? Op::outcome_period : Op::period);
  const std::vector<Poly> starts = compared_with(outcomes ? Op::outcome_preperiod : Op::preperiod);
  const Poly heap = describe_large_heap(game);
  const Encoder at_large = *this;
  large_heap_.reset();
  for (const Poly& modulus : moduli_at(heap)) {
    if (std::ranges::count(candidates, modulus) == 0) candidates.push_back(modulus);
  }
  const auto found = std::ranges::find_if(candidates, [&](const Poly& candidate) {
    Encoder side = at_large;
    const Formula repeats = side.same_value(periods, heap, heap + candidate);
    side.apply_descriptions();
    return side.proves(fmt::format("{} is a period of all large heaps", problem_.show(candidate)),
                       is_valid(game) & above(candidate, 0) & side.eventually(heap, repeats));
  });
  if (found == candidates.end()) throw OutsideFragment(e, "no period could be proved from the earlier statements");
  const Poly& p = *found;
  outline_.note(
      fmt::format("The least period divides the period {}, so it is that number unless it is at most half of it.",
                  problem_.show(p)));

  Encoder side = at_large;
  std::optional<Formula> aligned = side.aligned_with_bracket(periods, heap);
  if (!aligned) aligned = side.aligned_at_landmarks(periods, heap, p);
  const Formula shorter = above(periods.period, 0) & at_most(2 * periods.period, p);
  if (side.proves("no period is half of " + problem_.show(p) + " or less",
                  side.eventually(heap, !(shorter & *aligned)))) {
    periods.period = p;
  } else {
    grant((shorter | equal(periods.period, p)) & equal(problem_.divide(p, periods.period).remainder, 0),
          "the least period divides the period " + problem_.show(p));
  }
  for (const Poly& claimed : starts) bound_preperiod(periods, p, claimed);
  doubt_ = OutsideFragment(e, "the rule for least periods does not settle it").what();
  return periods;
}

void Encoder::bound_preperiod(const Periods& periods, const Poly& period, const Poly& claimed) {
  const std::string from = problem_.show(claimed);
  outline_.note(
      fmt::format("The least preperiod is {} if the period holds from there on, and fails just before.", from));
  Encoder later = *this;
  const Poly heap = later.fresh("x", true);
  if (later.proves("the period holds from " + from + " on",
                   implies(at_least(heap, claimed), later.same_value(periods, heap, heap + period)))) {
    grant(equal(periods.preperiod, 0) | at_most(periods.preperiod, claimed), "the period holds from " + from + " on");
  }
  if (claimed.is_zero()) return;
  Encoder before = *this;
  if (before.proves("the period fails just before " + from,
                    at_most(claimed, 0) | !before.same_value(periods, claimed - 1, claimed - 1 + period))) {
    grant(at_least(periods.preperiod, claimed), "the period fails just before " + from);
  }
}

/// What follows for the least period, if a class of the game is a shift of a set {w(n)}.
std::optional<Formula> Encoder::aligned_with_bracket(const Periods& periods, const Poly& heap) {
  const Poly value = nim_value(periods.game, heap);
  for (Number wanted = 0; wanted <= (periods.outcomes ? 0 : 1); wanted += 1) {
    for (const Bracket& set : std::vector(brackets_)) {
      if (!set.stride || set.growth != Growth::strict || !set.context.empty()) continue;
      const auto is_the_class = [&](const Anchor& placed) {
        return !problem_.varies(placed.heap - heap) &&
               proves(fmt::format("for large x, g(x) = {} exactly when {} is a value of {}", wanted.str(),
                                  problem_.show(placed.heap), set.term->span.brief()),
                      eventually(heap, iff(equal(value, wanted), equal(placed.excess, 0))));
      };
      if (std::ranges::none_of(set.anchors, is_the_class)) continue;
      const Poly shift = problem_.add({"K", "the number of terms in the least period", meaning::Opaque{}, true, true});
      const auto w = [&](const Poly& n) { return bracket_term(*set.binder, *set.term, n); };
      std::vector<Formula> facts{above(shift, 0)};
      for (const int n : {0, -1}) facts.push_back(equal(w(shift + n), w(n) + periods.period));
      facts.push_back(implies(at_least(shift, set.stride->indices), at_least(periods.period, set.stride->heaps)));
      bound_by_common_multiple(shift, set.stride->divisors);
      return all_of(facts);
    }
  }
  return std::nullopt;
}

/// That from some large heap with remainder 0, the least period repeats the values on both sides of each point where
/// the description changes its case.
Formula Encoder::aligned_at_landmarks(const Periods& periods, const Poly& heap, const Poly& period) {
  constexpr std::size_t most_landmarks = 24;
  const auto cycle = std::ranges::find_if(problem_.floors(), [&](const Problem::Floor& floor) {
    return floor.bottom == period && !problem_.varies(floor.top - heap) && floor.result.remainder.terms().size() == 1;
  });
  const Poly rest = cycle != problem_.floors().end() ? cycle->result.remainder
                                                     : problem_.alias("r", problem_.divide(heap, period).remainder);
  std::set<Poly> landmarks{-1, 0};
  visit(problem_.formulas(), [&](const Formula& atom) {
    const Number slope = atom.poly().coefficient({variable_of(rest)});
    if (abs(slope) != 1 || problem_.varies(atom.poly() - slope * rest)) return;
    const Poly change = reduce(rest - slope * atom.poly() + (slope < 0 ? 1 : 0), period).remainder;
    if (landmarks.size() < most_landmarks) landmarks.insert({change - 1, change});
  });
  std::vector<Formula> facts{equal(rest, 0)};
  for (const Poly& landmark : landmarks)
    facts.push_back(same_value(periods, heap + landmark, heap + landmark + periods.period));
  apply_descriptions();
  return all_of(facts);
}

/// A positive multiple of c*u1, c*u2, ..., where the u's are coprime in pairs, is at least c*u1*u2*...
void Encoder::bound_by_common_multiple(const Poly& multiple, const std::vector<Poly>& divisors) {
  if (divisors.empty()) return;
  const std::set<Poly> distinct(divisors.begin(), divisors.end());
  Poly shared = 0;
  for (const Poly& divisor : distinct) shared = common_factor(shared, divisor);
  std::vector<Formula> premises{above(multiple, 0)};
  std::vector<Poly> parts;
  Poly product = shared;
  for (const Poly& divisor : distinct) {
    const Poly part = *divide_exactly(divisor, shared);
    premises.push_back(above(divisor, 0) & equal(problem_.divide(multiple, divisor).remainder, 0));
    for (const Poly& other : parts) premises.push_back(equal(problem_.gcd(part, other), 1));
    parts.push_back(part);
    product = product * part;
  }
  problem_.add(Fact::Kind::lemma, implies(all_of(premises), at_least(multiple, product)),
               "a common multiple is at least the lcm");
}

}  // namespace nimprove::logic
