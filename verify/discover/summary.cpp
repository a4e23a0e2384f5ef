#include "verify/discover/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/dynamic_bitset.hpp>

#include "verify/discover/notation.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::discover {
namespace {

Number value_at(const Period& formula, const Point& point) {
  const auto at = [&](const Polynomial& p) { return p.with(point).constant(); };
  const Number divisor = formula.gcd ? gcd(at(formula.gcd->first), at(formula.gcd->second)) : 1;
  return at(formula.multiple) / std::max(divisor, Number(1));
}

/// A row in the terms of the parameters, with one of its two formulas.
struct Claim {
  Region region;
  Period formula;
  Number from = 0;  ///< With one parameter: the least value that it is about.
};

/// Finds a formula with few branches. One of the rows' formulas is taken for all instances. For those where it is
/// wrong, branches are added greedily, each with a condition under which another row's formula is right.
class BranchFinder {
 public:
  BranchFinder(std::span<const Claim> claims, std::span<const Point> points) {
    for (const Claim& claim : claims) {
      if (std::ranges::count(formulas_, claim.formula) == 0) formulas_.push_back(claim.formula);
      for (const Clause& clause : claim.region.clauses) conditions_.push_back({{clause}});
    }
    for (const Claim& claim : claims) conditions_.push_back(claim.region);
    right_.resize(formulas_.size());
    inside_.resize(conditions_.size());
    for (const Point& point : points) {
      const auto own = std::ranges::find_if(
          claims, [&](const Claim& each) { return has(each.region, point) && point[0] >= each.from; });
      if (own == claims.end()) continue;
      const Number value = value_at(own->formula, point);
      for (std::size_t i = 0; i < formulas_.size(); ++i) right_[i].push_back(value_at(formulas_[i], point) == value);
      for (std::size_t i = 0; i < conditions_.size(); ++i) inside_[i].push_back(has(conditions_[i], point));
    }
  }

  [[nodiscard]] std::size_t choices() const { return formulas_.size(); }

  /// The branch for all other instances comes first. Empty if there is no such formula.
  [[nodiscard]] std::vector<Branch> with_usual(std::size_t usual) const {
    std::vector<Branch> branches{{formulas_[usual], {}}};
    for (Bits done = right_[usual]; !done.all();) {
      std::size_t most = 0;
      std::pair<std::size_t, std::size_t> best;
      for (std::size_t c = 0; c < conditions_.size(); ++c) {
        const std::size_t gain = (inside_[c] - done).count();
        for (std::size_t f = 0; f < formulas_.size() && gain > most; ++f) {
          if (inside_[c].is_subset_of(right_[f])) std::tie(most, best) = std::pair(gain, std::pair(c, f));
        }
      }
      if (most == 0) return {};
      done |= inside_[best.first];
      auto branch = std::ranges::find(branches, formulas_[best.second], &Branch::value);
      if (branch == branches.end()) branch = branches.insert(branch, {formulas_[best.second], {}});
      branch->where.push_back(conditions_[best.first]);
    }
    return branches;
  }

 private:
  using Bits = boost::dynamic_bitset<>;  // One for each instance.

  std::vector<Period> formulas_;
  std::vector<Region> conditions_;
  std::vector<Bits> right_;   // By formula.
  std::vector<Bits> inside_;  // By condition.
};

Claim claim_of(const Row& row, Period formula) {
  const Polynomial parameter = Polynomial::of(0);
  if (const auto* region = std::get_if<Region>(&row.instances)) return {*region, std::move(formula)};
  if (const auto* single = std::get_if<SingleValue>(&row.instances))
    return {{{{Clause::Kind::zero, parameter - single->value}}}, std::move(formula), single->value};
  const auto& values = std::get<Class>(row.instances);
  const Polynomial multiple = parameter - values.residue;
  Claim claim{{}, {formula.multiple.with(0, multiple * (Number(1) / values.modulus))}, values.at(values.from)};
  if (values.modulus > 1) claim.region.clauses = {{Clause::Kind::multiple, multiple, values.modulus}};
  return claim;
}

/// The single values at which the branches are wrong become exceptions, or else a bound leaves them out.
void add_exceptions(Formula& formula, std::span<const Claim> singles) {
  constexpr std::size_t most_exceptions = 4;
  std::size_t count = 0;
  Number last;
  for (const Claim& single : singles) {
    const Point point{single.from};
    const auto applies = [&](const Branch& branch) {
      return std::ranges::any_of(branch.where, [&](const Region& region) { return has(region, point); });
    };
    const auto branch = std::ranges::find_if(formula.branches, applies);
    const Period& usual = (branch == formula.branches.end() ? formula.branches.front() : *branch).value;
    if (value_at(usual, point) == value_at(single.formula, point)) continue;
    auto same = std::ranges::find(formula.exceptions, single.formula, &Branch::value);
    if (same == formula.exceptions.end()) same = formula.exceptions.insert(same, {single.formula, {}});
    same->where.push_back(single.region);
    last = single.from;
    ++count;
  }
  if (count <= most_exceptions) return;
  formula.exceptions.clear();
  formula.domain.clauses = {{Clause::Kind::at_least_zero, Polynomial::of(0) - last - 1}};
}

std::optional<Formula> shortest_formula(const Findings& found, const Notation& notation, std::span<const Point> points,
                                        Period (*formula_of)(const Solution&)) {
  constexpr std::size_t most_rows = 500;
  constexpr std::size_t longest = 200;  // A longer one is no easier to read than the table.
  std::vector<Claim> claims;
  std::vector<Claim> singles;
  for (const Row& row : found.rows)
    (std::holds_alternative<SingleValue>(row.instances) ? singles : claims)
        .push_back(claim_of(row, formula_of(*row.solution)));
  if (claims.size() > most_rows) return std::nullopt;
  const BranchFinder finder(claims, points);
  std::optional<Formula> best;
  std::size_t length = longest;
  for (std::size_t usual = 0; usual < finder.choices() && finder.choices() < longest / 10; ++usual) {
    Formula made{finder.with_usual(usual)};
    if (made.branches.empty()) continue;
    add_exceptions(made, singles);
    if (const std::size_t own = notation.sentence("", made).size(); own < length)
      std::tie(best, length) = std::pair(made, own);
  }
  return best;
}

}  // namespace

std::vector<Point> points_of(const Family& family, const Findings& found, const Limits& limits) {
  constexpr std::size_t most_points = 20'000;
  const lang::Theory theory = lang::read_theory(Source("the family", survey_file(family, std::nullopt)));
  exact::Evaluator evaluator(theory.tree, limits.at_most(100'000));
  const auto is_admitted = [&](const lang::Instance& instance) {
    try {
      evaluator.start(instance);
      return std::ranges::all_of(theory.assumptions, [&](const lang::Expr* each) { return evaluator.formula(*each); });
    } catch (const exact::Undefined&) {
      return false;
    } catch (const exact::Undecided&) {
      return false;
    }
  };
  lang::Instance instance;
  for (const Interval<Number>& range : found.ranges) instance.push_back(range.low);
  std::vector<Point> points;
  for (std::size_t tried = 0; tried < 20 * most_points && points.size() < most_points; ++tried) {
    if (is_admitted(instance)) points.push_back(point_at(instance, found.division));
    std::size_t i = instance.size();
    for (; i > 0 && instance[i - 1] >= found.ranges[i - 1].high; --i) instance[i - 1] = found.ranges[i - 1].low;
    if (i == 0) break;
    instance[i - 1] += 1;
  }
  std::erase(points, Point());
  return points;
}

bool has(const Region& region, const Point& point) {
  return std::ranges::all_of(region.clauses, [&](const Clause& clause) {
    const Number value = clause.p.with(point).constant();
    if (clause.kind == Clause::Kind::multiple) return mod(value, clause.modulus) == 0;
    return clause.kind == Clause::Kind::zero ? value == 0 : value >= 0;
  });
}

Summary summary_of(const Family& family, const Findings& found, const Limits& limits) {
  const std::vector<Point> points = points_of(family, found, limits);
  const Notation notation(family, found, Style::table, family.written);
  return {shortest_formula(found, notation, points, [](const Solution& own) { return Period{own.preperiod}; }),
          shortest_formula(found, notation, points, [](const Solution& own) { return own.period; })};
}

void gather_unsolved(const Family& family, Findings& found, const Limits& limits) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> reasons;
  for (const Row& row : found.rows) {
    if (!row.solution && reasons.size() < most_named && std::ranges::count(reasons, row.obstacle) == 0)
      reasons.push_back(row.obstacle);
  }
  if (std::erase_if(found.rows, [](const Row& row) { return !row.solution; }) == 0) return;
  if (found.rows.empty()) found.division.reset();
  std::vector<std::string> first;
  for (const Point& point : found.rows.empty() ? std::vector<Point>() : points_of(family, found, limits)) {
    const auto has_it = [&](const Row& row) { return has(std::get<Region>(row.instances), point); };
    if (first.size() == most_named || std::ranges::any_of(found.rows, has_it)) continue;
    std::vector<std::string> values;
    for (std::size_t i = 0; i < family.written.size(); ++i) values.push_back(point[i].constant().str());
    first.push_back(fmt::format("({})", fmt::join(values, ", ")));
  }
  std::string name = found.rows.empty() ? "all" : "any other";
  if (!first.empty())
    name += fmt::format(", such as ({}) = {}", fmt::join(family.written, ", "), fmt::join(first, ", "));
  found.rows.push_back({Region{{}, name}, std::nullopt, fmt::format("{}", fmt::join(reasons, "; or "))});
}

}  // namespace nimprove::discover
