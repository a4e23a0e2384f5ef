// Merges the cases of a family in several parameters into a few regions, stated in the user's terms.
//
// The most general case that no row covers becomes a row. Its conditions are then dropped or loosened for as long as
// the prover upholds the row, so that it takes in its neighbours and its edges.
#include "verify/discover/survey.hpp"

#include <numeric>

#include "verify/discover/theorem_file.hpp"
#include "verify/engines/words/guess/editing.hpp"
#include "verify/engines/words/notation.hpp"

namespace nimprove::discover {
namespace {

using words::Case;
using words::Variable;
using Kind = Clause::Kind;

/// How far the ranges reach past the least instance of each row.
constexpr int margin = 10;

/// With whole coefficients that have no common factor.
Clause inequality(Polynomial p, Kind kind = Kind::at_least_zero) {
  p = p * p.denominator();
  Number common = 0;
  for (const auto& [m, coefficient] : p.terms()) common = m == 0 ? common : gcd(common, coefficient);
  if (common > 1) p = (p - p.constant()) * (1 / common) + floor_div(p.constant(), common);
  return {kind, std::move(p)};
}

/// That a linear polynomial is a whole number.
Clause integrality(const Polynomial& p) {
  const Number modulus = p.denominator();
  Polynomial reduced;
  for (const auto& [m, coefficient] : p.terms()) reduced += Polynomial(mod(coefficient * modulus, modulus), m);
  return {Kind::multiple, std::move(reduced), modulus};
}

bool covers(const Region& region, const Case& instances, std::span<const Polynomial> quantities) {
  return std::ranges::all_of(region.clauses, [&](const Clause& clause) {
    const Polynomial p = clause.p.with(quantities);
    if (clause.kind == Kind::multiple) return (p * (1 / clause.modulus)).denominator() == 1;
    return clause.kind == Kind::zero ? p.is_zero() : instances.ensures(p);
  });
}

class RegionMaker {
 public:
  RegionMaker(const Family& family, const Survey& surveyed, const Limits& limits, Clock::time_point last)
      : family_(family), limits_(limits), for_tidying_(limits), found_{{}, surveyed.division} {
    for_tidying_.deadline = last;
    order_.resize(family.parameters.size() + (surveyed.division ? 2 : 0));
    std::iota(order_.begin(), order_.end(), 0);
    if (surveyed.division) std::erase(order_, surveyed.division->dividend);
    found_.ranges.resize(family.parameters.size(), {0, margin});
  }

  void add(const SolvedCase& solved) {
    if (is_covered(solved.instances, solved.quantities)) return;
    const std::optional<Inverse> inverse = invert(solved.instances, solved.quantities, order_);
    if (!inverse) return leave("it is solved, but needs a second quotient to be stated");
    const Region region = region_of(solved, *inverse);
    if (is_covered_by_others(region, found_.rows.size())) return;
    const Polynomial zero = division_rule(solved, *inverse);
    const auto stated = [&](const Polynomial& p) { return shortest(p.with(inverse->variables), zero); };
    Row row{region,
            Solution{stated(solved.solution.preperiod), {stated(solved.solution.period.multiple)}, std::nullopt}};
    for (const words::Pattern* word : {&*solved.solution.word, &solved.checked}) {
      row.solution->word = {word->head.with(stated), word->tail.with(stated)};
      if (is_upheld(row)) break;
    }
    widen(row);
    tidy(row);
    keep(std::move(row), solved.instances, place_of(solved));
  }

  void add(const lang::Instance& instance) {
    std::vector<Range> bounds;
    Region region;
    for (const Number& value : instance) {
      region.clauses.push_back({Kind::zero, Polynomial::of(static_cast<Variable>(bounds.size())) - value});
      bounds.push_back({value, value});
    }
    const Case point(bounds);
    if (is_covered(point, point_at(instance, found_.division))) return;
    try {
      keep({std::move(region), solve_instance(family_, instance, limits_, room_)}, point, 1);
    } catch (const solver::LimitReached& limit) {
      leave(limit.what());
    }
  }

  void leave(std::string reason) { left_.push_back({Region{}, std::nullopt, std::move(reason)}); }

  Findings finish() {
    // A later row may have taken in an earlier one.
    for (std::size_t i = found_.rows.size(); i-- > 0;) {
      if (!is_covered_by_others(std::get<Region>(found_.rows[i].instances), i)) continue;
      found_.rows.erase(found_.rows.begin() + static_cast<std::ptrdiff_t>(i));
      places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    std::multimap<Number, Row> sorted;
    for (std::size_t i = 0; i < places_.size(); ++i) sorted.emplace(places_[i], std::move(found_.rows[i]));
    found_.rows.clear();
    for (auto& [place, row] : sorted) found_.rows.push_back(std::move(row));
    std::ranges::move(left_, std::back_inserter(found_.rows));
    return std::move(found_);
  }

 private:
  /// Rows are listed by the remainder's share of the divisor, at a typical instance.
  [[nodiscard]] Number place_of(const SolvedCase& solved) const {
    if (!found_.division) return 0;
    const std::vector<Polynomial> typical(words::first_bound, 1000);
    const Polynomial divisor = found_.division->divisor.with(solved.quantities);
    return solved.quantities.back().with(typical).constant() / divisor.with(typical).constant();
  }

  void keep(Row row, const Case& instances, Number place) {
    places_.push_back(std::move(place));
    const lang::Instance least = instances.least_instance();
    for (std::size_t i = 0; i < least.size(); ++i)
      found_.ranges[i].high = std::max(found_.ranges[i].high, least[i] + margin);
    found_.rows.push_back(std::move(row));
  }

  [[nodiscard]] bool is_covered(const Case& instances, std::span<const Polynomial> quantities) const {
    return std::ranges::any_of(
        found_.rows, [&](const Row& row) { return covers(std::get<Region>(row.instances), instances, quantities); });
  }

  [[nodiscard]] Region region_of(const SolvedCase& solved, const Inverse& inverse) const {
    // The last clauses are the first to be dropped, so the plainest come first.
    Region region;
    Number modulus = 1;
    for (const Polynomial& value : inverse.variables) modulus = lcm(modulus, value.denominator());
    for (std::size_t i = 0; i < solved.quantities.size(); ++i) {
      const Polynomial& value = solved.quantities[i];
      Number common = modulus;
      for (const auto& [m, coefficient] : value.terms()) common = m == 0 ? common : gcd(common, coefficient);
      if (common > 1 && !value.is_constant())
        region.clauses.push_back(
            integrality((Polynomial::of(static_cast<Variable>(i)) - value.constant()) * (1 / common)));
    }
    for (const std::size_t i : order_) {
      const Polynomial gap = Polynomial::of(static_cast<Variable>(i)) - solved.quantities[i].with(inverse.variables);
      if (!gap.is_zero()) region.clauses.push_back(inequality(gap, Kind::zero));
    }
    for (const Variable v : solved.instances.variables()) {
      const Polynomial& value = inverse.variables[static_cast<std::size_t>(v)];
      const auto& [low, high] = solved.instances.bounds(v);
      if (value.denominator() != 1) region.clauses.push_back(integrality(value));
      region.clauses.push_back(inequality(value - low));
      if (high) region.clauses.push_back(inequality(*high - value));
    }
    return region;
  }

  /// The dividend, less what it is in the quantities that a case is stated in. That is 0 on the case.
  [[nodiscard]] Polynomial division_rule(const SolvedCase& solved, const Inverse& inverse) const {
    if (!found_.division) return {};
    const std::size_t dividend = found_.division->dividend;
    return Polynomial::of(static_cast<Variable>(dividend)) - solved.quantities[dividend].with(inverse.variables);
  }

  /// With a multiple of `zero` taken away, if that leaves it simpler. Readers know the dividend better than the
  /// quotient.
  [[nodiscard]] Polynomial shortest(const Polynomial& p, const Polynomial& zero) const {
    const auto quotient = static_cast<Variable>(family_.parameters.size());
    const auto size = [&](const Polynomial& q) {
      unsigned total = q.has(quotient) ? 2 : 0;
      for (const words::Term& term : q.terms()) total += 1 + 2 * words::total_degree(term.monomial);
      return total + (q.denominator() > p.denominator() ? 8 : 0);
    };
    Polynomial best = p;
    for (const auto& [m, coefficient] : zero.terms()) {
      if (const Polynomial other = p - zero * (p.coefficient(m) / coefficient); size(other) < size(best)) best = other;
    }
    return best;
  }

  [[nodiscard]] static bool proves(const std::string& text, const Limits& limits) {
    if (limits.is_late()) return false;
    const lang::Theory theory = lang::read_theory(Source("a row", text));
    const sweep::Space space(theory, sweep::Scope::all, limits);
    decide::CaseSearch search(space, 0);
    search.run(limits, 1, 1, 3 * second_of_ticks);
    return !search.counterexample() && search.left().empty();
  }

  [[nodiscard]] bool is_upheld(const Row& row) const {
    return proves(row_file(family_, found_.division, row), limits_);
  }

  [[nodiscard]] bool is_covered_by_others(const Region& region, std::size_t own) const {
    std::vector<Region> others;
    for (std::size_t i = 0; i < found_.rows.size(); ++i) {
      if (i != own) others.push_back(std::get<Region>(found_.rows[i].instances));
    }
    return !others.empty() && proves(cover_file(family_, found_.division, region, others), limits_);
  }

  /// Where the quotient is a fixed number, the row is written in the parameters alone.
  void do_without_quotient(Row& row) const {
    const auto quotient = static_cast<Variable>(family_.parameters.size());
    std::vector<Clause>& clauses = std::get<Region>(row.instances).clauses;
    const auto fixes_it = std::ranges::find_if(clauses, [&](const Clause& clause) {
      const Number slope = clause.p.coefficient(words::monomial(quotient));
      return abs(slope) == 1 && (clause.p - Polynomial::of(quotient) * slope).is_constant() &&
             (clause.kind == Kind::zero ||
              (clause.kind == Kind::at_least_zero && clause.p == -Polynomial::of(quotient)));
    });
    if (fixes_it == clauses.end()) return;
    const Number value = abs(fixes_it->p.constant());
    const auto& [dividend, divisor] = *found_.division;
    const Polynomial remainder = Polynomial::of(static_cast<Variable>(dividend)) - divisor * value;
    const auto plain = [&](const Polynomial& p) { return p.with(quotient, value).with(quotient + 1, remainder); };
    clauses.erase(fixes_it);
    for (Clause& clause : clauses) {
      clause = clause.kind == Kind::multiple ? integrality(plain(clause.p) * (1 / clause.modulus))
                                             : inequality(plain(clause.p), clause.kind);
    }
    clauses.insert(clauses.end(), {inequality(remainder), inequality(divisor - 1 - remainder)});
    Solution& solution = *row.solution;
    solution = {plain(solution.preperiod),
                {plain(solution.period.multiple)},
                guess::compacted(words::Pattern{solution.word->head.with(plain), solution.word->tail.with(plain)})};
  }

  /// Leaves out each clause that is repeated, or that follows from the others and the assumptions.
  void tidy(Row& row) const {
    if (found_.division) do_without_quotient(row);
    std::vector<Clause>& clauses = std::get<Region>(row.instances).clauses;
    for (std::size_t i = clauses.size(); i-- > 0;) {
      Region others{clauses};
      others.clauses.erase(others.clauses.begin() + static_cast<std::ptrdiff_t>(i));
      const Region own{{clauses[i]}};
      if (clauses[i].p.is_constant() || std::ranges::count(others.clauses, clauses[i]) > 0 ||
          proves(cover_file(family_, found_.division, others, {&own, 1}), for_tidying_))
        clauses = others.clauses;
    }
  }

  void widen(Row& row) const {
    constexpr int farthest = 12;
    std::vector<Clause>& clauses = std::get<Region>(row.instances).clauses;
    const auto keeps_to = [&](std::vector<Clause> wider) {
      std::swap(clauses, wider);
      const bool holds = is_upheld(row);
      if (!holds) clauses = std::move(wider);
      return holds;
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (std::size_t i = clauses.size(); i-- > 0;) {
        std::vector<Clause> wider = clauses;
        wider.erase(wider.begin() + static_cast<std::ptrdiff_t>(i));
        if (keeps_to(wider)) continue;
        for (int step = 0; step < farthest && clauses[i].kind == Kind::at_least_zero; ++step) {
          wider = clauses;
          wider[i].p += 1;
          if (!keeps_to(wider)) break;
          has_changed = true;
        }
      }
    }
  }

  const Family& family_;
  const Limits& limits_;
  Limits for_tidying_;
  Findings found_;
  std::vector<Number> places_;  // Of each row.
  std::vector<Row> left_;
  std::vector<std::size_t> order_;  // The quantities in which rows are stated.
  solver::Heap room_ = max_file_bytes / 4;
};

}  // namespace

Findings regions_of(const Family& family, const Survey& surveyed, const Limits& limits, Clock::time_point last) {
  std::vector<const SolvedCase*> cases;
  cases.reserve(surveyed.cases.size());
  for (const SolvedCase& each : surveyed.cases) cases.push_back(&each);
  std::ranges::stable_sort(cases, std::greater(),
                           [](const SolvedCase* each) { return each->instances.variables().size(); });
  RegionMaker maker(family, surveyed, limits, last);
  for (const SolvedCase* each : cases) maker.add(*each);
  for (const lang::Instance& single : surveyed.singles) maker.add(single);
  for (const auto& [instances, reason] : surveyed.left) maker.leave(reason.text);
  return maker.finish();
}

}  // namespace nimprove::discover
