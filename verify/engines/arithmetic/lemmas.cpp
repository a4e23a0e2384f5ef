// Z3 sees each product as an unknown of its own, so a model may give it a wrong value. A lemma rules that out: if two
// numbers are not negative, neither is their product. This file chooses the pairs.
//
// Take q = floor(x / a) and r = floor((x + a) / a). Z3 knows that a*r - a*q lies strictly between 0 and 2a, but not
// that r - q is 1. Two lemmas give it that: if r - q <= 0 then a*r - a*q <= 0, and if r - q >= 2 then a*r - a*q >= 2a.
// In general, two quotients of nearby numbers differ by a small number, or by a small number plus a small multiple of a
// parameter. So their difference is compared with each such value, and multiplied by each factor that they occur with.
// Only the lemmas that a model breaks are added.
#include "verify/engines/arithmetic/lemmas.hpp"

#include <algorithm>
#include <utility>

namespace nimprove::arithmetic {
namespace {

/// Lemmas are added from the first of these tiers that has any which the model breaks. Each lemma slows the solver.
/// They compare a quotient with the first of its family; any two quotients; the same with a multiple of a parameter
/// between them; the factors of any product in the problem; and those of products that it does not have yet.
enum Tier : std::uint8_t { own_steps, pairs, shifted_pairs, any_product, new_products, tier_count };

/// Differences are compared with the constants up to this, and with these multiples of a likely quotient.
constexpr int window = 2;
constexpr int multiples = 3;
constexpr std::size_t most_patterns = 20'000;

Monomial without_one(Monomial monomial, Var v) {
  monomial.erase(std::ranges::find(monomial, v));
  return monomial;
}

/// s and t with s * a + t * b = gcd(a, b), up to sign.
std::pair<Number, Number> bezout(Number a, Number b) {
  std::pair<Number, Number> first{1, 0};
  std::pair<Number, Number> second{0, 1};
  while (b != 0) {
    const Number q = floor_div(a, b);
    a = std::exchange(b, a - q * b);
    first = std::exchange(second, {first.first - q * second.first, first.second - q * second.second});
  }
  return first;
}

}  // namespace

Number Model::operator()(const Monomial& monomial) const {
  const auto known = values_.find(monomial);
  return known != values_.end() ? known->second : monomial.size() == 1 ? 0 : product(monomial);
}

Number Model::product(const Monomial& monomial) const {
  Number total = 1;
  for (const Var v : monomial) total *= (*this)({v});
  return total;
}

std::vector<Monomial> Model::wrong_products() const {
  std::vector<Monomial> wrong;
  for (const auto& [monomial, value] : values_) {
    if (value != product(monomial)) wrong.push_back(monomial);
  }
  return wrong;
}

Formula Model::linearization() const {
  std::set<Var> kept;
  std::vector<Formula> equations;
  for (const auto& [monomial, value] : values_) {
    if (monomial.size() < 2) continue;
    const Monomial fixed(monomial.begin(), monomial.end() - 1);  // Parameters come first.
    kept.insert(fixed.begin(), fixed.end());
    equations.push_back(equal(Poly::term(monomial), Poly::term({monomial.back()}, product(fixed))));
  }
  for (const Var v : kept) equations.push_back(equal(Poly::variable(v), (*this)({v})));
  return all_of(equations);
}

Refiner::Refiner(Obligation& obligation) : problem_(obligation.problem), tiers_(tier_count) {
  std::vector<Formula> formulas = problem_.formulas({obligation.goal});
  for (const Poly& parameter : obligation.parameters) formulas.push_back(at_least(parameter, 0));
  index(formulas);
  std::vector<Formula> stated{obligation.goal};
  for (const Fact& fact : problem_.facts()) {
    if (fact.kind != Fact::Kind::lemma) stated.push_back(fact.formula);
  }
  visit(stated, [this](const Formula& formula) {
    if (formula.kind() == Formula::Kind::zero && !problem_.expanded(formula.poly()).is_zero())
      equations_.insert(formula.poly());
  });
  plan_all();
}

void Refiner::plan_all() {
  // Signs of the products of parameters.
  std::set<Monomial> fixed;
  for (const Monomial& monomial : monomials_) {
    Monomial part;
    std::ranges::copy_if(monomial, std::back_inserter(part), [&](Var v) { return problem_.variables()[v].natural; });
    for (; part.size() > 1; part.pop_back()) fixed.insert(part);
  }
  for (const Monomial& monomial : fixed) {
    for (const Var v : monomial) {
      const Poly rest = Poly::term(without_one(monomial, v));
      add(Poly::variable(v), rest);
      add(-Poly::variable(v), rest);
      add(Poly::variable(v) - 1, rest);
    }
  }
  for (const NearbyFamily& family : problem_.families()) plan_family(family);
  plan_across_families();
  plan_products();
}

/// What few proofs need is brought in only once the usual lemmas have run out. Returns whether there are new facts.
bool Refiner::widen(const Model& model) {
  constexpr std::size_t most_euclids_lemmas = 8;
  const std::size_t before = problem_.facts().size();
  const bool is_first = !waiting_;
  if (is_first) {
    waiting_ = likely_euclids_lemmas(problem_, equations_);
    add_residue_lemmas(problem_);
  }
  const auto applies = std::ranges::find_if(
      *waiting_, [&](const use::Euclid& each) { return model.value(each.a * each.u + each.b * each.v) == 0; });
  if (applies != waiting_->end() && ++euclids_lemmas_ <= most_euclids_lemmas) {
    add_euclids_lemma(problem_, *applies);
    waiting_->erase(applies);
  }
  std::vector<Formula> added = problem_.formulas();
  added.erase(added.begin(), added.begin() + static_cast<std::ptrdiff_t>(before));
  index(added);
  if (is_first || !added.empty()) {
    plan_related_divisors();
    plan_equations();
  }
  if (!added.empty()) plan_all();
  return !added.empty();
}

/// A quotient by d * e is near 1/e of the quotient by d, if their dividends are near each other.
void Refiner::plan_related_divisors() {
  constexpr std::size_t most_floors = 40;
  const std::vector<Problem::Floor>& floors = problem_.floors();
  for (auto large = floors.begin(); large != floors.end() && floors.size() <= most_floors; ++large) {
    for (const Problem::Floor& small : floors) {
      const auto ratio = small.family == large->family ? std::nullopt : divide_exactly(large->bottom, small.bottom);
      if (!ratio) continue;
      const Poly difference = small.result.quotient - *ratio * large->result.quotient;
      if (*ratio == 1 || !problem_.varies(small.top - large->top)) plan(pairs, difference, small.bottom, window);
      if (!problem_.varies(small.top - large->top)) plan(pairs, difference - *ratio, small.bottom, window);
      if (*ratio != 1) plan(shifted_pairs, small.result.quotient - large->result.quotient, small.bottom, window);
    }
  }
}

/// An equation may be divided by a factor, or used to replace a variable in a product.
void Refiner::plan_equations() {
  constexpr std::size_t most_terms = 3;
  for (const Poly& equation : equations_) {
    const Poly whole = problem_.expanded(equation);
    plan(pairs, *divide_exactly(whole, whole.common_factor()), whole.common_factor(), 0);
    if (equation.terms().size() > most_terms) continue;
    for (const Monomial& monomial : monomials_) {
      for (const Var v : monomial) {
        if (abs(equation.coefficient({v})) == 1) plan(new_products, equation, Poly::term(without_one(monomial, v)), 0);
      }
    }
  }
}

void Refiner::index(std::span<const Formula> formulas) {
  visit(formulas, [this](const Formula& formula) {
    if (formula.is_atom()) atoms_.insert(formula.poly());
    for (const auto& [monomial, coefficient] : formula.poly().terms()) monomials_.insert(monomial);
  });
}

/// What multiplies the family's variables: whole coefficients, and their monomials.
std::set<Poly> Refiner::factors_of(const NearbyFamily& family) const {
  std::set<Poly> factors;
  for (const Poly& atom : atoms_) {
    for (const NearbyFamily::Member& member : family.members) {
      const Poly cofactor = atom.cofactor(variable_of(member.variable));
      if (cofactor.degree() == 0) continue;
      factors.insert(cofactor.primitive());
      for (const auto& [monomial, coefficient] : cofactor.terms()) {
        if (!monomial.empty()) factors.insert(Poly::term(monomial));
      }
    }
  }
  return factors;
}

/// The products of parameters that come from dividing a term of the problem by `divisor`.
std::set<Poly> Refiner::likely_quotients(const Poly& divisor) const {
  std::set<Poly> found;
  const Poly lead = Poly::term(divisor.terms().rbegin()->first);
  if (lead == 1) return found;
  for (const Monomial& monomial : monomials_) {
    Monomial fixed;
    std::ranges::copy_if(monomial, std::back_inserter(fixed), [&](Var v) { return !problem_.variables()[v].varying; });
    if (const auto quotient = divide_exactly(Poly::term(fixed), lead); quotient && quotient->degree() > 0)
      found.insert(*quotient);
  }
  return found;
}

void Refiner::plan(std::size_t tier, const Poly& difference, const Poly& factor, int width) {
  if (difference.degree() == 0 || factor.degree() == 0 || planned_.size() >= most_patterns) return;
  if (planned_.contains({-difference, factor}) || !planned_.emplace(difference, factor).second) return;
  tiers_[tier].push_back({difference, factor, difference * factor, width});
}

void Refiner::plan_family(const NearbyFamily& family) {
  std::set<Poly> factors = factors_of(family);
  if (factors.empty()) return;
  factors.insert(family.divisor.primitive());
  // The lemmas for a sum of products of parameters follow from those for its monomials.
  std::erase_if(factors, [this](const Poly& factor) {
    return factor.terms().size() > 1 && problem_.nonnegative(factor).is(true);
  });
  const std::set<Poly> shifts = likely_quotients(family.divisor);
  const auto plan_all = [&](Tier tier, const Poly& difference, int width = window) {
    for (const Poly& factor : factors) plan(tier, difference, factor, width);
  };
  const auto plan_shifted = [&](Tier tier, const Poly& difference) {
    for (const Poly& shift : shifts) {
      for (int c = 1; c <= multiples; ++c) {
        plan_all(tier, difference - c * shift);
        plan_all(tier, difference + c * shift);
      }
    }
  };
  const auto first = family.members.begin();
  for (auto member = first; member != family.members.end(); ++member) {
    plan_all(member == first ? pairs : own_steps, member->variable);
    for (auto factor = factors.begin(); member->is_carry && factor != factors.end(); ++factor) {
      for (int c = -1; c <= 1 && factor->degree() > 0; ++c) add_both(member->variable - c, *factor);
    }
    if (member->is_carry) continue;
    plan_all(pairs, member->value, 1);
    plan_shifted(shifted_pairs, member->value);
    for (auto other = first; other != member; ++other) {
      if (other->is_carry) continue;
      plan_all(other == first ? own_steps : pairs, member->step - other->step);
      plan_all(shifted_pairs, member->value - other->value);
      plan_shifted(other == first ? own_steps : shifted_pairs, member->step - other->step);
    }
  }
}

/// Quotients of one heap by different divisors are near a fixed ratio, which the factors that multiply them suggest.
void Refiner::plan_across_families() {
  std::vector<std::pair<Poly, Poly>> products;  // A family's first variable, and a factor of it.
  for (const NearbyFamily& family : problem_.families()) {
    const Poly& variable = family.members.front().variable;
    std::set<Poly> factors;
    for (const Poly& atom : atoms_) {
      const Poly factor = atom.cofactor(variable_of(variable));
      if (factor.degree() > 0) factors.insert({factor.primitive(), factor * factor.terms().rbegin()->second.sign()});
    }
    for (const Poly& factor : std::set(factors)) {
      for (const auto& [monomial, coefficient] : factor.terms()) factors.insert(Poly::term(monomial));
    }
    factors.erase(1);
    for (const Poly& factor : factors) products.emplace_back(variable, factor);
  }
  for (const auto& [u, f] : products) {
    for (const auto& [v, g] : products) {
      const auto ratio = u == v ? std::nullopt : divide_exactly(g, f.primitive());
      if (!ratio) continue;
      const Poly difference = *divide_exactly(f, f.primitive()) * u - *ratio * v;
      plan(shifted_pairs, difference.primitive(), f.primitive(), window);
      for (int c = 2; c <= multiples; ++c) plan(any_product, c * u - *ratio * v, f.primitive(), window);
      for (const Poly& shift : likely_quotients(f)) {
        for (int c = -multiples; c <= multiples; ++c)
          plan(any_product, difference.primitive() + c * shift, f.primitive(), multiples);
      }
    }
  }
}

/// Patterns for all other products: each variable of a monomial against the rest, each square against another, and
/// each atom against a variable.
void Refiner::plan_products() {
  std::set<Var> in_products;
  for (const Monomial& monomial : monomials_) {
    if (monomial.size() < 2) continue;
    for (const Var v : monomial) {
      in_products.insert(v);
      const Poly rest = Poly::term(without_one(monomial, v));
      plan(any_product, Poly::variable(v), rest, window);
      plan(new_products, Poly::variable(v), rest - 1, window);
      if (const auto* choice = problem_.meaning_of<meaning::Choice>(v)) {
        for (const Poly& branch : {choice->yes, choice->no}) plan(own_steps, Poly::variable(v) - branch, rest, 0);
      }
    }
  }
  for (const Var u : in_products) {
    for (const Var v : in_products) {
      const auto [first, second] = std::pair(Poly::variable(u), Poly::variable(v));
      if (u < v && monomials_.contains({u, u}) && monomials_.contains({v, v}))
        plan(shifted_pairs, first - second, first + second, 1);
    }
  }
  for (const Poly& atom : atoms_) {
    for (const Var v : in_products) {
      if (atom.terms().size() > 4) continue;
      const Poly product = atom * Poly::variable(v);
      const auto is_new = [&](const auto& term) { return term.first.size() > 1 && !monomials_.contains(term.first); };
      const auto novelty = std::ranges::count_if(product.terms(), is_new);
      if (novelty == 0) plan(any_product, atom, Poly::variable(v), 1);
      if (novelty <= 1 && !problem_.varies(product)) plan(new_products, atom, Poly::variable(v), 1);
    }
  }
}

void Refiner::add(const Poly& u, const Poly& v) {
  if (!added_.insert(std::minmax(u, v)).second) return;
  problem_.add(Fact::Kind::lemma, implies(problem_.nonnegative(u) & problem_.nonnegative(v), at_least(u * v, 0)));
  problem_.record({use::Product{u, v}, {u, v}});
}

void Refiner::add_both(const Poly& u, const Poly& v) {
  add(u, v);
  add(-u, v);
}

/// Of the four lemmas for the signs of u and v, adds those that the model breaks.
bool Refiner::add_if_broken(const Poly& u, const Poly& v, const Model& model) {
  const std::size_t before = added_.size();
  const int product = model.value(u * v).sign();
  for (const int first : {1, -1}) {
    for (const int second : {1, -1}) {
      if (first * model.value(u).sign() >= 0 && second * model.value(v).sign() >= 0 && first * second * product < 0)
        add(first * u, second * v);
    }
  }
  return added_.size() > before;
}

bool Refiner::refine_tier(const std::vector<Pattern>& patterns, const Model& model, bool windowed) {
  const std::size_t before = added_.size();
  for (const Pattern& pattern : patterns) {
    const Number difference = model.value(pattern.difference);
    const Number factor = model.value(pattern.factor);
    const Number c = windowed ? std::clamp(difference, Number(-pattern.width), Number(pattern.width)) : difference;
    const int excess = (model.value(pattern.product) - c * factor).sign();
    if (excess == 0 || excess == (difference - c).sign() * factor.sign()) continue;
    if (!add_if_broken(pattern.difference - c, pattern.factor, model) || !windowed) continue;
    add_both(pattern.difference - c, factor < 0 ? -pattern.factor : pattern.factor);
  }
  return added_.size() > before;
}

bool Refiner::refine_gcds(const Model& model) {
  bool added = false;
  for (Var v = 0; v < problem_.variables().size(); ++v) {
    const auto* meaning = problem_.meaning_of<meaning::Gcd>(v);
    if (meaning == nullptr) continue;
    const Poly a = meaning->a;
    const Poly b = meaning->b;
    const Poly divisor = Poly::variable(v);
    const Number first = model.value(a);
    const Number second = model.value(b);
    const Number right = gcd(first, second);
    if (right == model({v}) || right == 0) continue;
    added = true;
    using Law = use::GcdLaw::Law;
    const auto lemma = [&](const Formula& formula, Law law, std::vector<Poly> more) {
      problem_.add(Fact::Kind::lemma, formula, "a property of gcd");
      problem_.record({use::GcdLaw{law, a, b, std::move(more)}, {divisor}});
    };
    // Along the line through this point the gcd is linear; anywhere, it divides every combination.
    const auto [s, t] = bezout(first, second);
    const Poly combination = s * a + t * b;
    const Number unit = s * first + t * second;
    lemma(implies(equal(a * second, b * first), equal(divisor, combination) | equal(divisor, -combination)), Law::line,
          {s, t, first / unit, second / unit});
    lemma(equal(combination, 0) | at_most(divisor, combination) | at_most(divisor, -combination), Law::combination,
          {s, t});
    constexpr int largest_tried = 30;
    for (int factor = 2; factor <= largest_tried; ++factor) {
      if ((mod(right, factor) == 0) == (mod(model({v}), factor) == 0)) continue;
      const auto divides = [&](const Poly& n) { return equal(problem_.divide(n, factor).remainder, 0); };
      lemma(iff(divides(a) & divides(b), divides(divisor)), Law::multiple, {factor});
      break;
    }
  }
  return added;
}

bool Refiner::refine(const Model& model) {
  const std::vector<Monomial> wrong = model.wrong_products();
  if (wrong.empty()) return refine_gcds(model);
  const auto refines = [&](std::size_t first, std::size_t end) {
    for (std::size_t tier = first; tier < end; ++tier) {
      if (refine_tier(tiers_[tier], model, true)) return true;
    }
    return false;
  };
  if (refines(own_steps, any_product) || widen(model) || refines(own_steps, tier_count)) return true;
  ++guesses_;
  refine_gcds(model);
  refine_tier(tiers_[own_steps], model, false);
  // The tangent plane at the model always excludes it.
  for (const Monomial& monomial : wrong) {
    const Poly last = Poly::variable(monomial.back());
    const Poly rest = Poly::term(without_one(monomial, monomial.back()));
    add_if_broken(last - model.value(last), rest - model.value(rest), model);
  }
  return true;
}

}  // namespace nimprove::arithmetic
