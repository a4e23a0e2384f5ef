#include "verify/engines/induction/game.hpp"

#include <algorithm>

#include "solver/invariant.hpp"

namespace nimprove::induction {
namespace {

/// `part(first) and (part(second) and ...)` over the rules, or the same with `or`.
Term joined(Kind connective, const Game& game, const std::function<Term(const Rule&)>& part) {
  if (game.rules.empty()) return game.is_position->pool->truth(connective == Kind::both);
  Term whole = part(game.rules.back());
  for (std::size_t i = game.rules.size() - 1; i-- > 0;) whole = exactly(connective, {part(game.rules[i]), whole});
  return whole;
}

}  // namespace

Term sum_of(const Terms& terms) {
  Term sum = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) sum = exactly(Kind::add, {sum, terms[i]});
  return sum;
}

Term value_of(const Game& game, const Rule& rule) {
  Pool& pool = *game.is_position->pool;
  if (rule.parts.empty()) return rule.seed_value ? rule.seed_value : pool.number(0);
  Term value = game.at(rule.parts.back());
  for (std::size_t i = rule.parts.size() - 1; i-- > 0;) value = pool.apply(nim_sum(), {game.at(rule.parts[i]), value});
  return value;
}

Term every_option(const Game& game, const std::function<Term(const Rule&)>& test) {
  return joined(Kind::both, game, [&](const Rule& rule) {
    return exactly(Kind::forall, rule.variables, exactly(Kind::implies, {rule.guard, test(rule)}));
  });
}

Term every_part(const Game& game, const Rule& rule, const std::function<Term(const Terms&)>& test) {
  Term all = game.is_position->pool->truth(true);
  for (auto part = rule.parts.rbegin(); part != rule.parts.rend(); ++part)
    all = exactly(Kind::both, {test(*part), all});
  return all;
}

Term some_option(const Game& game, const std::function<Term(const Rule&)>& test) {
  return joined(Kind::either, game, [&](const Rule& rule) {
    return exactly(Kind::exists, rule.variables, exactly(Kind::both, {rule.guard, test(rule)}));
  });
}

Term at_each_position(const Game& game, const Terms& further, Term formula) {
  Terms variables = game.position;
  variables.insert(variables.end(), further.begin(), further.end());
  return exactly(Kind::forall, std::move(variables), exactly(Kind::implies, {game.is_position, formula}));
}

const Symbol& nim_sum() {
  static const Symbol symbol{Symbol::Kind::bit_xor, "xor"};
  return symbol;
}

Term precedes(const Terms& lower, const Terms& higher, const Order& order) {
  NIMPROVE_ASSERT(lower.size() == higher.size(), "tuples of one length are compared");
  if (order.empty()) return exactly(Kind::below, {sum_of(lower), sum_of(higher)});
  Term rest;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    const Terms pair{lower.at(*axis), higher.at(*axis)};
    const Term here = exactly(Kind::below, pair);
    rest = rest ? exactly(Kind::either, {here, exactly(Kind::both, {exactly(Kind::equal, pair), rest})}) : here;
  }
  return rest;
}

std::vector<Axiom> mex_rule(const Game& game) {
  Pool& pool = *game.is_position->pool;
  const Term own = game.at(game.position);
  std::vector<Axiom> axioms;
  std::size_t level = game.position.size();
  for (std::size_t i = 0; i < game.rules.size(); ++i) {
    const Rule& rule = game.rules[i];
    const Term differs = exactly(Kind::negation, {exactly(Kind::equal, {value_of(game, rule), own})});
    axioms.push_back({Axiom::Kind::option,
                      at_each_position(game, rule.variables, exactly(Kind::implies, {rule.guard, differs})), i});
    level = std::max(level, game.position.size() + rule.variables.size());
  }
  const Term lower = pool.variable("value", level);
  Term reached = some_option(game, [&](const Rule& rule) {
    return exactly(Kind::equal, {value_of(game, rule), lower});
  });
  if (game.is_misere) {
    const Term has_option = some_option(game, [&](const Rule&) { return pool.truth(true); });
    const Term is_one = exactly(Kind::equal, {own, pool.number(1)});
    reached = exactly(Kind::either, {reached, exactly(Kind::both, {is_one, exactly(Kind::negation, {has_option})})});
    axioms.push_back({Axiom::Kind::ending, at_each_position(game, {}, exactly(Kind::either, {is_one, has_option}))});
  }
  const Term is_lower = exactly(Kind::below, {lower, own});
  axioms.push_back({Axiom::Kind::reach, at_each_position(game, {lower}, exactly(Kind::implies, {is_lower, reached}))});
  return axioms;
}

Term options_precede(const Game& game, const Order& order, Term bound) {
  const auto is_lower = [&](const Terms& part) {
    const Term lower = precedes(part, game.position, order);
    return order.empty() ? lower : exactly(Kind::both, {lower, exactly(Kind::at_most, {sum_of(part), bound})});
  };
  return every_option(game, [&](const Rule& rule) { return every_part(game, rule, is_lower); });
}

Term descent(const Game& game, const Order& order, const Terms& parameters) {
  constexpr int ample = 1024;
  Terms sizes = game.position;
  sizes.insert(sizes.end(), parameters.begin(), parameters.end());
  return at_each_position(game, {}, options_precede(game, order, ample * (sum_of(sizes) + ample)));
}

}  // namespace nimprove::induction
