// Guesses a formula F for the partial sums of a summand, from its values at small parameters. A side condition confirms
// the guess, so nothing here needs trust.
//
// F is sought among the sums of products of a few factors: the index, its quotients, and its remainders up to a cap.
// Each sample gives a linear equation for the coefficients.
#include <random>

#include "verify/engines/arithmetic/guess/guess.hpp"
#include "verify/engines/arithmetic/guess/linear_system.hpp"

namespace nimprove::arithmetic {
namespace {

using Factor = use::Telescope::Factor;
using Product = std::vector<Factor>;

/// The values of a problem's variables that follow from those of some inputs.
class Sample {
 public:
  /// A value was asked for that does not follow.
  struct Unknown {};

  Sample(const Problem& problem, std::map<Var, Number> inputs) : problem_(&problem), values_(std::move(inputs)) {}

  Number operator()(const Monomial& monomial) {
    Number product = 1;
    for (const Var v : monomial)
      product *= values_.contains(v) ? values_[v] : values_.emplace(v, derived(v)).first->second;
    return product;
  }
  Number of(const Poly& poly) { return value_of(poly, std::ref(*this)); }
  /// What is not known is taken to hold.
  bool allows(const Formula& formula) {
    try {
      return holds(formula, std::ref(*this));
    } catch (const Unknown&) {
      return true;
    }
  }
  Number of(const Product& product, const Number& n) {
    Number total = 1;
    for (const auto& [shift, divisor, cap] : product) {
      const Number top = n + of(shift);
      const Number bottom = of(divisor);
      total *= bottom == 0 ? top : cap ? std::min(mod(top, bottom), of(*cap)) : floor_div(top, bottom);
    }
    return total;
  }

 private:
  /// An anchor that matters here is written relative to another, and so is small.
  Number placed(Var v, const Formula& condition) {
    constexpr int farthest = 64;
    for (int step = 0; step <= 2 * farthest; ++step) {
      Sample trial = *this;
      trial.values_[v] = step % 2 == 0 ? step / 2 : -(step + 1) / 2;
      if (holds(condition, std::ref(trial))) return trial.values_[v];
    }
    throw Unknown();
  }

  Number derived(Var v) {
    const auto& own = problem_->variables()[v].meaning;
    if (const auto* alias = std::get_if<meaning::Alias>(&own)) return of(alias->value);
    if (const auto* common = std::get_if<meaning::Gcd>(&own)) return gcd(of(common->a), of(common->b));
    if (const auto* choice = std::get_if<meaning::Choice>(&own))
      return of(holds(choice->test, std::ref(*this)) ? choice->yes : choice->no);
    if (const auto* anchor = std::get_if<meaning::Implicit>(&own)) return placed(v, anchor->condition);
    const auto* floor = std::get_if<meaning::Quotient>(&own);
    if (floor == nullptr || of(floor->bottom) == 0) throw Unknown();
    return floor_div(of(floor->top), of(floor->bottom)) - of(floor->less);
  }

  const Problem* problem_;
  std::map<Var, Number> values_;
};

std::vector<Var> parameters_of(const Problem& problem) {
  std::vector<Var> found;
  for (Var v = 0; v < problem.variables().size(); ++v) {
    if (!problem.variables()[v].varying && problem.meaning_of<meaning::Input>(v) != nullptr) found.push_back(v);
  }
  return found;
}

std::vector<Sample> samples_of(const Context& c, const Poly& index, const Formula& window) {
  constexpr std::size_t most_instances = 24;
  constexpr int draws = 4000;
  constexpr int longest_window = 200;
  const std::vector<Var> parameters = parameters_of(c.problem);
  std::vector<Formula> premises = c.problem.formulas();
  premises.resize(c.premises);
  std::minstd_rand random;  // Every run must guess the same.
  std::set<std::map<Var, Number>> instances;
  for (int draw = 0; draw < draws && instances.size() < most_instances; ++draw) {
    std::map<Var, Number> inputs;
    for (const Var v : parameters) inputs[v] = random() % static_cast<unsigned>(12 + draw / 40);
    Sample sample(c.problem, inputs);
    if (std::ranges::all_of(premises, [&](const Formula& premise) { return sample.allows(premise); }))
      instances.insert(inputs);
  }
  std::vector<Sample> samples;
  for (std::map<Var, Number> inputs : instances) {
    for (int n = 0; n < longest_window; ++n) {
      inputs[variable_of(index)] = n;
      if (Sample sample(c.problem, inputs); sample.allows(window)) samples.push_back(std::move(sample));
    }
  }
  return samples;
}

/// The values of a remainder at which a comparison in the summand changes.
std::set<Poly> caps_for(const Problem& problem, const Poly& remainder) {
  std::vector<Formula> tests;
  for (const Variable& variable : problem.variables()) {
    if (const auto* choice = std::get_if<meaning::Choice>(&variable.meaning)) tests.push_back(choice->test);
  }
  std::set<Poly> caps;
  visit(tests, [&](const Formula& atom) {
    const Poly rising = problem.expanded(remainder - atom.poly());
    const Poly falling = problem.expanded(remainder + atom.poly());
    const bool is_equation = atom.kind() == Formula::Kind::zero;
    if (!problem.varies(rising)) caps.insert({rising, is_equation ? rising + 1 : rising});
    if (!problem.varies(falling)) caps.insert({falling + 1, is_equation ? falling : falling + 1});
  });
  caps.erase(0);
  return caps;
}

/// The products to try: first those of one factor, and then all.
std::array<std::vector<Product>, 2> products_for(const Problem& problem, const Poly& index) {
  constexpr std::size_t highest_power = 5;
  std::vector<Factor> plain{{}};
  std::vector<Product> capped;
  std::set<Poly> divisors;
  std::set<Poly> shifts;
  Poly common = 1;
  for (const Problem::Floor& floor : problem.floors()) {
    const Poly shift = floor.top - index;
    if (problem.varies(shift) || problem.varies(floor.bottom)) continue;
    plain.push_back({shift, floor.bottom});
    divisors.insert(floor.bottom);
    shifts.insert({shift, shift - 1});
    common = common_multiple(common, floor.bottom);
    for (const Poly& cap : caps_for(problem, floor.result.remainder)) capped.push_back({{shift, floor.bottom, cap}});
  }
  std::vector<Product> single;
  for (const Factor& factor : plain) single.push_back({factor});
  divisors.insert(common);
  for (const Poly& divisor : divisors) {
    for (auto shift = shifts.rbegin(); shift != shifts.rend(); ++shift) single.push_back({{*shift, divisor}});
  }
  single.insert(single.end(), capped.begin(), capped.end());
  std::vector<Product> all = single;
  for (auto first = plain.begin(); first != plain.end(); ++first) {
    for (auto second = first; second != plain.end(); ++second) all.push_back({*first, *second});
  }
  for (std::size_t power = 3; power <= highest_power; ++power) all.emplace_back(power, Factor());
  return {single, all};
}

bool fit(std::vector<Sample>& samples, const Poly& summand, const std::vector<Poly>& coefficients,
         const std::vector<Product>& products, use::Telescope& telescope) {
  std::vector<LinearSystem::Row> rows;
  for (Sample& sample : samples) {
    const Number n = sample.of(telescope.index);
    LinearSystem::Row steps;
    for (const Product& product : products) steps.push_back(sample.of(product, n + 1) - sample.of(product, n));
    LinearSystem::Row& row = rows.emplace_back();
    for (const Poly& coefficient : coefficients) {
      const Number value = sample.of(coefficient);
      for (const Number& step : steps) row.push_back(value * step);
    }
    row.push_back(sample.of(summand));
  }
  LinearSystem system(coefficients.size() * products.size());
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const LinearSystem::Row& row : rows) {
      if (system.is_met(row)) continue;
      if (!system.add(row)) return false;
      has_changed = true;
    }
  }
  telescope.scale = system.scale();
  for (std::size_t i = 0; i < products.size(); ++i) {
    Poly total;
    for (std::size_t j = 0; j < coefficients.size(); ++j)
      total += system.solution()[j * products.size() + i] * telescope.scale * coefficients[j];
    if (!total.is_zero()) telescope.parts.push_back({total, products[i]});
  }
  return true;
}

}  // namespace

bool guess_partial_sums(const Context& c, const Poly& summand, const Formula& window, use::Telescope& telescope) {
  constexpr std::size_t most_unknowns = 160;
  std::vector<Sample> samples = samples_of(c, telescope.index, window);
  const std::array products = products_for(c.problem, telescope.index);
  std::set<Poly> monomials{1};
  std::vector<Poly> coefficients{1};
  try {
    for (int degree = 0; degree <= 2; ++degree) {
      for (const std::vector<Product>& tried : products) {
        if (c.setting->is_out_of_time()) return false;
        if (coefficients.size() * tried.size() <= most_unknowns &&
            fit(samples, summand, coefficients, tried, telescope))
          return true;
      }
      for (const Poly& lower : std::vector(coefficients)) {
        for (const Var v : parameters_of(c.problem)) {
          if (monomials.insert(lower * Poly::variable(v)).second) coefficients.push_back(lower * Poly::variable(v));
        }
      }
    }
  } catch (const Sample::Unknown&) {
    return false;  // The summand has a nim-value, or an inner quantifier.
  }
  return false;
}

}  // namespace nimprove::arithmetic
