// Guesses the values at which a quantifier is worth trying. Any value is sound, so nothing here needs trust.
//
// Each comparison in the body is solved for the variable k, if it has one of these forms:
//   c * k = y           k is a quotient.
//   c * k = y + m * z   k solves a congruence, and two of these are joined by the Chinese remainder theorem.
//   w(k) = y            k is an anchor.
// A nim-value g(k + c) is matched with those that the problem has. Failing all that, k is put where its floors step.
#include "verify/engines/arithmetic/guess/guess.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

constexpr std::size_t most_points = 10;

int leading_sign(const Poly& poly) { return poly.terms().rbegin()->second.sign(); }

class PointFinder {
 public:
  PointFinder(Context& c, const Expr& quantifier, const Probe& probe)
      : c_(c), quantifier_(quantifier), probe_(probe), k_(Poly::variable(probe.variable)) {}

  std::vector<Poly> find() {
    std::vector<Poly> equations;
    std::vector<Poly> inequalities;
    visit(probe_.formulas, [&](const Formula& part) {
      if (depends(part.poly()))
        (part.kind() == Formula::Kind::zero ? equations : inequalities).push_back(opened(part.poly()));
    });
    for (const Poly& equation : equations) solve(equation, true);
    join_congruences();
    match_nim_values();
    if (points_.empty()) add_steps_of_floors();
    if (equations.empty()) {
      for (const Poly& inequality : inequalities) solve(inequality, false);
    }
    return points_;
  }

 private:
  struct Congruence {
    Poly solution, modulus;
  };

  [[nodiscard]] bool depends(Var v) const {
    if (!probe_.has_made(v)) return false;
    const auto& own = c_.problem.variables()[v].meaning;
    if (const auto* q = std::get_if<meaning::Quotient>(&own))
      return depends(q->top) || depends(q->bottom) || depends(q->less);
    if (const auto* alias = std::get_if<meaning::Alias>(&own)) return depends(alias->value);
    return c_.problem.variables()[v].varying;
  }
  [[nodiscard]] bool depends(const Poly& poly) const {
    return poly.has_variable([this](Var v) { return depends(v); });
  }

  /// With the remainders that depend on k written out.
  [[nodiscard]] Poly opened(const Poly& poly) const {
    Poly total;
    for (const auto& [monomial, coefficient] : poly.terms()) {
      const Poly term = Poly::term(monomial, coefficient);
      total += depends(term) ? c_.problem.expanded(term) : term;
    }
    return total;
  }

  void add(const Poly& point) {
    if (points_.size() < most_points && std::ranges::count(points_, point) == 0) points_.push_back(point);
  }

  void solve(const Poly& poly, bool is_equation) {
    Poly rest;
    Poly others;
    Poly factor;
    for (const auto& [monomial, coefficient] : poly.terms()) {
      const Poly term = Poly::term(monomial, coefficient);
      const Poly beside = term.cofactor(probe_.variable);
      if (!depends(term)) {
        rest += term;
      } else if (!beside.is_zero() && !depends(beside)) {
        factor += beside;
      } else {
        others += term;
      }
    }
    std::optional<Poly> point;
    if (others.is_zero() && !factor.is_zero()) {
      const Poly shared = common_factor(factor, rest) * leading_sign(factor);
      point = c_.problem.divide(*divide_exactly(-rest, shared), *divide_exactly(factor, shared)).quotient;
    } else {
      point = anchor_for(poly);
    }
    if (point) add(*point);
    if (point && !is_equation) add(*point + 1);
    if (!point && is_equation && !factor.is_zero()) solve_congruence(factor, -rest, others);
  }

  /// The terms in the quantifier's variable alone, each as large as it can be.
  [[nodiscard]] std::vector<Bracket> terms_of_variable() const {
    std::vector<Bracket> found;
    if (!lang::binds(quantifier_.op)) return found;
    lang::visit(quantifier_.arg(1), [&](const Expr& e) {
      const bool is_term = e.type == lang::Type::number && e.op != Op::negate && e.op != Op::nonnegative &&
                           !e.uses_game && e.free == std::vector{quantifier_.index};
      if (is_term) found.push_back({&quantifier_, &e, {}, std::nullopt});
      return !is_term && e.uses(quantifier_.index);
    });
    return found;
  }

  std::optional<Poly> anchor_for(const Poly& poly) {
    std::vector<Bracket> sets = brackets(c_);
    std::erase_if(sets, [](const Bracket& set) { return !set.is_fixed() || !set.binder->closed(); });
    std::ranges::move(terms_of_variable(), std::back_inserter(sets));
    for (const Bracket& set : sets) {
      Context trial = c_;
      const Poly value = bracket_term(trial, *set.binder, *set.term, k_);
      if (value.has_variable([&](Var v) { return v >= c_.problem.variables().size(); })) continue;
      for (const Poly& heap : {opened(value) - poly, opened(value) + poly}) {
        if (depends(heap)) continue;
        const std::size_t found = bracket(c_, *set.binder, *set.term);
        if (brackets(c_)[found].growth) return anchor(c_, found, heap).index;
      }
    }
    return std::nullopt;
  }

  /// `multiple` is what the other variables that depend on k add to the equation.
  void solve_congruence(Poly factor, Poly target, const Poly& multiple) {
    Poly modulus;
    for (Var v = probe_.variable + 1; v < probe_.end && modulus.is_zero(); ++v) {
      if (depends(v)) modulus = multiple.cofactor(v);
    }
    if (modulus.is_zero() || depends(modulus) || !divide_exactly(multiple, modulus)) return;
    const Poly shared = common_factor(common_factor(factor, modulus), target);
    modulus = *divide_exactly(modulus, shared * leading_sign(modulus));
    target = *divide_exactly(target, shared * leading_sign(factor));
    factor = *divide_exactly(factor, shared * leading_sign(factor));
    const Poly solution = factor != 1 ? c_.problem.solve_congruence(factor, target, modulus)
                          : c_.problem.nonnegative(target).is(true) ? target
                                                                    : c_.problem.divide(target, modulus).remainder;
    congruences_.push_back({solution, modulus});
  }

  void join_congruences() {
    if (congruences_.empty()) return;
    Congruence all = congruences_.front();
    bool is_joined = false;
    for (const auto& [solution, modulus] : congruences_) {
      if (divide_exactly(all.modulus, modulus)) continue;
      all.solution += all.modulus * c_.problem.solve_congruence(all.modulus, solution - all.solution, modulus);
      all.modulus = all.modulus * modulus;
      is_joined = true;
    }
    if (is_joined) add(all.solution);
    for (const auto& [solution, modulus] : congruences_) {
      add(solution);
      if (!is_joined) add(solution + modulus);
    }
  }

  /// First come the points at which the body asks for no new nim-value.
  void match_nim_values() {
    std::vector<NimValue> wanted;
    std::vector<NimValue> present;
    for (const NimValue& each : nim_values(c_)) {
      if (!depends(each.heap)) present.push_back(each);
      if (depends(each.heap) && !depends(each.heap - k_)) wanted.push_back({each.game, each.heap - k_, 0});
    }
    std::vector<Poly> partial;
    for (const NimValue& own : wanted) {
      for (const NimValue& other : present) {
        const Poly point = other.heap - own.heap;
        const auto is_present = [&](const NimValue& each) {
          return std::ranges::any_of(present, [&](const NimValue& known) {
            return known.game == each.game && known.heap == each.heap + point;
          });
        };
        if (other.game != own.game || std::ranges::count(points_, point) > 0) continue;
        (std::ranges::all_of(wanted, is_present) ? points_ : partial).push_back(point);
      }
    }
    partial.resize(std::min(partial.size(), most_points / 2));
    for (const Poly& point : partial) add(point);
  }

  void add_steps_of_floors() {
    std::set<Poly> divisors;
    std::set<Poly> shifts;
    for (const Problem::Floor& floor : c_.problem.floors()) {
      if (!depends(floor.top) || depends(floor.top - k_) || depends(floor.bottom)) continue;
      divisors.insert(floor.bottom);
      shifts.insert(floor.top - k_);
    }
    Poly common = 1;
    for (const Poly& divisor : divisors) common = common_multiple(common, divisor);
    if (!divisors.empty()) divisors.insert(common);
    for (const Poly& divisor : divisors) {
      for (const Poly& shift : shifts) add(divisor - shift);
    }
  }

  Context& c_;
  const Expr& quantifier_;
  const Probe& probe_;
  Poly k_;
  std::vector<Poly> points_;
  std::vector<Congruence> congruences_;
};

}  // namespace

std::vector<Poly> promising_points(Context& c, const Expr& quantifier, const Probe& probe) {
  return PointFinder(c, quantifier, probe).find();
}

}  // namespace nimprove::arithmetic
