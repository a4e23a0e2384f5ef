// Polynomials, and the splits of a case, against plain arithmetic at single instances.
#include <map>
#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::test {
namespace {

using words::Case;
using words::Polynomial;
using words::Variable;

int between(std::mt19937& random, int low, int high) { return std::uniform_int_distribution(low, high)(random); }

Polynomial random_polynomial(std::mt19937& random, const std::vector<Variable>& variables, int least_coefficient) {
  const auto variable = [&] { return Polynomial::of(variables[random() % variables.size()]); };
  Polynomial p = between(random, 4 * least_coefficient, 6);
  for (int terms = between(random, 1, 3); terms > 0; --terms)
    p += variable() * (random() % 5 == 0 ? variable() : 1) * between(random, least_coefficient, 3);
  return p;
}

Number evaluated(const Polynomial& p, const std::vector<Number>& point) {
  Number total;
  for (auto [m, product] : p.terms()) {
    for (std::size_t v = 0; v < point.size(); ++v)
      product *= power(point[v], words::degree(m, static_cast<Variable>(v)));
    total += product;
  }
  return total;
}

constexpr int largest_parameter = 9;

/// The instances of a case in which no parameter is above `largest_parameter`.
void list_instances(const Case& part, std::vector<Number>& point, std::size_t done, std::set<lang::Instance>& found) {
  const std::vector<Variable> variables = part.variables();
  const auto instance = [&] {
    lang::Instance values;
    for (const Polynomial& parameter : part.parameters()) values.push_back(evaluated(parameter, point));
    return values;
  };
  if (done == variables.size()) {
    if (std::ranges::max(instance()) <= largest_parameter) found.insert(instance());
    return;
  }
  const auto& [low, high] = part.bounds(variables[done]);
  Number& value = point[static_cast<std::size_t>(variables[done])];
  for (value = low; value <= high.value_or(largest_parameter + 1) && std::ranges::max(instance()) <= largest_parameter;
       value += 1)
    list_instances(part, point, done + 1, found);
  value = 0;
}

std::set<lang::Instance> instances_of(const Case& part) {
  std::vector<Number> point(words::first_bound);
  std::set<lang::Instance> found;
  list_instances(part, point, 0, found);
  if (!found.empty()) BOOST_REQUIRE(*found.begin() == part.least_instance());
  return found;
}

void require_partition(const Case& whole, const std::vector<Case>& parts) {
  std::multiset<lang::Instance> held;
  for (const Case& part : parts) held.merge(instances_of(part));
  BOOST_REQUIRE(std::ranges::equal(held, instances_of(whole)));
}

Case random_box(std::mt19937& random) {
  std::vector<Range> bounds(static_cast<std::size_t>(between(random, 1, 3)));
  for (auto& [low, high] : bounds) {
    low = between(random, 0, 2);
    if (random() % 4 == 0) high = low + between(random, 0, 6);
  }
  return Case(bounds);
}

std::vector<Case> randomly_split(std::mt19937& random, Case whole) {
  std::vector<Variable> variables = whole.variables();
  if (variables.empty()) return {whole};
  std::shuffle(variables.begin(), variables.end(), random);
  const Variable u = variables.back();
  variables.pop_back();
  const Range bounds = whole.bounds(u);
  const auto kind = random() % 4;
  if (kind == 0 && !bounds.is_point()) {
    Case rest = whole.cut_off_below(u, std::min(bounds.low + between(random, 1, 3), bounds.high.value_or(99)));
    return {rest, whole};
  }
  if (kind == 1 && !variables.empty() && !bounds.high && !whole.bounds(variables[0]).high)
    return whole.by_order({u, variables[0]});
  if (kind == 2 && !variables.empty())
    return whole.by_division({u, random_polynomial(random, variables, 0) + Polynomial::of(variables[0])});
  return whole.by_division({u, between(random, 2, 5)});
}

BOOST_AUTO_TEST_SUITE(words_cases)

BOOST_AUTO_TEST_CASE(polynomials_agree_with_numbers) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 300); ++trial) {
    const Polynomial p = random_polynomial(random, {0, 1, 2}, -3) * nimprove::power(10, between(random, 0, 1) * 18);
    const Polynomial q = random_polynomial(random, {0, 1, 2}, -3);
    std::vector<Number> point{between(random, 0, 9), between(random, 0, 9), between(random, 0, 9)};
    BOOST_REQUIRE(evaluated(p * q - p + q, point) ==
                  evaluated(p, point) * (evaluated(q, point) - 1) + evaluated(q, point));
    BOOST_REQUIRE(evaluated(p.with(1, q), point) == evaluated(p, {point[0], evaluated(q, point), point[2]}));
    Number total;
    for (Number i = 0; i < point[0] + 2; i += 1) total += evaluated(p, {point[0], i, point[2]});
    BOOST_REQUIRE(evaluated(p.sum(1, Polynomial::of(0) + 2), point) == total);
  }
  const Polynomial fourth = Polynomial(1, 4 * words::monomial(0));
  BOOST_CHECK_THROW(fourth * fourth, words::GivesUp);
}

BOOST_AUTO_TEST_CASE(the_parts_of_a_case_hold_each_instance_once) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  unsigned splits = 0;
  const unsigned trials = setting("NIMPROVE_TRIALS", 100);
  for (unsigned trial = 0; trial < trials; ++trial) {
    Case whole = random_box(random);
    try {
      for (int depth = 0; depth < 3; ++depth, ++splits) {
        const std::vector<Case> parts = randomly_split(random, whole);
        require_partition(whole, parts);
        whole = parts[random() % std::min<std::size_t>(parts.size(), 4)];
      }
    } catch (const words::GivesUp&) {  // NOLINT(bugprone-empty-catch): not every divisor has a split.
    }
  }
  BOOST_CHECK_GT(splits, 2 * trials);
}

BOOST_AUTO_TEST_CASE(a_restriction_keeps_every_instance_and_its_inside_meets_the_conditions) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  unsigned divided = 0;
  const unsigned trials = setting("NIMPROVE_TRIALS", 200);
  for (unsigned trial = 0; trial < trials; ++trial) {
    const Case whole = random_box(random);
    std::vector<Polynomial> conditions;
    for (int count = between(random, 1, 2); count > 0; --count) {
      const Polynomial p =
          random_polynomial(random, whole.variables().empty() ? std::vector{0} : whole.variables(), -3);
      if (!whole.variables().empty()) conditions.push_back(whole.pinned(p) < 0 ? -1 - p : p);
    }
    try {
      auto [inside, parts] = words::restrict(whole, conditions);
      for (const Case& part : inside) {
        for (const lang::Instance& instance : instances_of(part)) {
          for (const Polynomial& condition : conditions) BOOST_REQUIRE(evaluated(condition, instance) >= 0);
        }
      }
      divided += !inside.empty() && !parts.empty() ? 1U : 0U;
      parts.insert(parts.end(), inside.begin(), inside.end());
      require_partition(whole, parts);
    } catch (const words::GivesUp&) {  // NOLINT(bugprone-empty-catch): two products cannot be compared.
    }
  }
  BOOST_CHECK_GT(divided, trials / 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
