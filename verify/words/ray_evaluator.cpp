#include "verify/words/ray_evaluator.hpp"

#include <algorithm>

namespace nimprove::words {

using lang::Op;

namespace {

constexpr std::size_t most_members = 64;
constexpr std::size_t most_runs = 10'000;

}  // namespace

RuleFails not_linear(const Expr& e) { return RuleFails{"'" + e.span.brief() + "' is not linear in one parameter"}; }

Number RayEvaluator::constant(const Expr& e) {
  const Linear value = number(e);
  if (value.grows()) throw not_linear(e);
  return value.base;
}

Linear RayEvaluator::natural(const Expr& e) {
  Linear value = number(e);
  if (floor(value) != value || horizon_.less(value, 0))
    throw RuleFails("'" + e.span.brief() + "' is not a natural number");
  return value;
}

Linear RayEvaluator::remainder(const Linear& value, const Expr& modulus) {
  const Number divisor = constant(modulus);
  if (divisor <= 0) throw not_linear(modulus);
  return value - floor(value * (1 / divisor)) * divisor;
}

Linear RayEvaluator::product(const Expr& e) {
  Linear total = 1;
  for (const Expr* arg : e.args) {
    const Linear factor = number(*arg);
    if (total.grows() && factor.grows()) throw not_linear(e);
    total = total.grows() ? total * factor.base : factor * total.base;
  }
  return total;
}

Linear RayEvaluator::number(const Expr& e) {
  switch (e.op) {
    case Op::named: return number(e.arg(0));
    case Op::condition: return number(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::literal: return e.value;
    case Op::parameter: return parameter_;
    case Op::negate: return Linear() - number(e.arg(0));
    case Op::multiply: return product(e);
    case Op::mod: return remainder(number(e.arg(0)), e.arg(1));
    case Op::floor: return floor(number(e.arg(0)));
    case Op::ceil: return Linear() - floor(Linear() - number(e.arg(0)));
    case Op::add: {
      Linear total;
      for (const Expr* term : e.args) total = total + number(*term);
      return total;
    }
    case Op::divide: {
      const Number divisor = constant(e.arg(1));
      if (divisor == 0) throw not_linear(e);
      return number(e.arg(0)) * (1 / divisor);
    }
    case Op::power: {
      const Number exponent = constant(e.arg(1));
      if (!exponent.natural()) throw not_linear(e);
      return lang::power(constant(e.arg(0)), exponent);
    }
    case Op::period:
    case Op::preperiod:
      if (on_period) return on_period(e);
      break;
    default: break;
  }
  throw not_linear(e);
}

bool RayEvaluator::comparison(const Expr& e) {
  const Linear left = number(e.arg(0));
  const Linear right = number(e.arg(1));
  switch (e.op) {
    case Op::less: return horizon_.less(left, right);
    case Op::greater: return horizon_.less(right, left);
    case Op::less_equal: return !horizon_.less(right, left);
    case Op::greater_equal: return !horizon_.less(left, right);
    default: return horizon_.equal(left, right) == (e.op == Op::equal);
  }
}

bool RayEvaluator::formula(const Expr& e) {
  const auto holds = [this](const Expr* arg) { return formula(*arg); };
  switch (e.op) {
    case Op::named: return formula(e.arg(0));
    case Op::condition: return formula(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::truth: return true;
    case Op::falsity: return false;
    case Op::negation: return !formula(e.arg(0));
    case Op::conjunction: return std::ranges::all_of(e.args, holds);
    case Op::disjunction: return std::ranges::any_of(e.args, holds);
    case Op::implies: return !formula(e.arg(0)) || formula(e.arg(1));
    case Op::iff: return formula(e.arg(0)) == formula(e.arg(1));
    case Op::divides: return remainder(number(e.arg(1)), e.arg(0)) == 0;
    case Op::member: {
      const Linear value = number(e.arg(0));
      return std::ranges::any_of(members(e.arg(1)), [&](const Linear& each) { return horizon_.equal(value, each); });
    }
    case Op::word_equal:
    case Op::forall:
      if (!on_heaps) throw not_linear(e);
      on_heaps(e);
      return true;
    default:
      if (!lang::is_comparison(e.op)) throw not_linear(e);
      return comparison(e);
  }
}

std::vector<Linear> RayEvaluator::members(const Expr& set) {
  if (set.type == lang::Type::number) return {natural(set)};
  std::vector<Linear> all;
  if (set.op == Op::interval) {
    const Linear first = natural(set.arg(0));
    const Linear width = natural(set.arg(1)) - first;
    if (width.grows() || width.base >= most_members) throw not_linear(set);
    for (int i = 0; i <= width.base; ++i) all.push_back(first + i);
    return all;
  }
  if (set.op != Op::named && set.op != Op::listed && set.op != Op::set_union) throw not_linear(set);
  for (const Expr* part : set.args) {
    std::ranges::copy(members(*part), std::back_inserter(all));
    if (all.size() > most_members) throw not_linear(set);
  }
  return all;
}

LinearGame RayEvaluator::rules(const Expr& game) {
  const Expr& e = lang::meaning(game);
  if (e.op != Op::game) throw not_linear(e);
  LinearGame found = solver::match(e.ruleset, [&](const solver::Subtraction& ruleset) {
    return LinearGame{members(e.arg(0)), ruleset.convention};
  });
  if (found.moves.empty() ||
      std::ranges::any_of(found.moves, [&](const Linear& move) { return horizon_.less(move, 1); }))
    throw RuleFails("the moves are not legal");
  return found;
}

Word RayEvaluator::word(const Expr& e) {
  if (e.op == Op::named) return word(e.arg(0));
  if (e.op == Op::digits) return {{e.text}};
  Word whole;
  const auto append = [&](const Word& part) {
    if (whole.size() + part.size() > most_runs) throw RuleFails("the word has too many parts");
    whole.insert(whole.end(), part.begin(), part.end());
  };
  if (e.op == Op::concat) {
    for (const Expr* part : e.args) append(word(*part));
    return whole;
  }
  if (e.op != Op::repeat) throw not_linear(e);
  const Word block = word(e.arg(0));
  const Linear count = natural(e.arg(1));
  if (std::ranges::none_of(block, [](const Run& run) { return run.count.grows(); })) return {{spelt(block, 0), count}};
  if (count.grows()) throw not_linear(e);
  for (int i = 0; i < count.base; ++i) append(block);
  return whole;
}

Pattern RayEvaluator::pattern(const Expr& infinite_word) {
  const Expr& e = lang::meaning(infinite_word);
  if (e.op == Op::forever) {
    Word cycle = word(e.arg(0));
    if (!horizon_.less(0, length_of(cycle))) throw RuleFails("an empty word is repeated for ever");
    return {{}, std::move(cycle)};
  }
  if (e.op != Op::concat) throw not_linear(e);
  Pattern found = pattern(*e.args.back());
  for (auto part = e.args.rbegin() + 1; part != e.args.rend(); ++part) {
    const Word before = word(**part);
    found.prefix.insert(found.prefix.begin(), before.begin(), before.end());
  }
  return found;
}

}  // namespace nimprove::words
