#include "verify/engines/exact/rules/linear.hpp"

#include "verify/lang/check/derived.hpp"

namespace nimprove::exact {
namespace {

constexpr std::size_t most_cases = 256;

using MaybeCases = std::optional<Cases>;

MaybeCases constant_cases(bool truth) { return Cases(truth ? 1 : 0); }

MaybeCases one_constraint(const Linear& form) {
  Constraints only;
  if (!constrain(only, form)) return Cases();
  return only.empty() || only[0].is_small() ? MaybeCases(Cases{only}) : std::nullopt;
}

MaybeCases either_of(MaybeCases a, const MaybeCases& b) {
  if (!a || !b || a->size() + b->size() > most_cases) return std::nullopt;
  a->insert(a->end(), b->begin(), b->end());
  return a;
}

MaybeCases both_of(const MaybeCases& a, const MaybeCases& b) {
  if (!a || !b || a->size() * b->size() > most_cases) return std::nullopt;
  Cases all;
  for (const Constraints& first : *a) {
    for (const Constraints& second : *b) {
      Constraints joined = first;
      if (std::ranges::all_of(second, [&](const Linear& each) { return constrain(joined, each); }))
        all.push_back(std::move(joined));
    }
  }
  return all;
}

MaybeCases none_of(const MaybeCases& cases) {
  if (!cases) return std::nullopt;
  MaybeCases all = constant_cases(true);
  for (const Constraints& constraints : *cases) {
    MaybeCases one_fails = constant_cases(false);
    for (const Linear& each : constraints) one_fails = either_of(one_fails, one_constraint(Linear{-1}.plus(each, -1)));
    all = both_of(all, one_fails);
  }
  return all;
}

}  // namespace

Linear Linear::plus(const Linear& other, const Number& times) const {
  Linear sum = *this;
  sum.constant += other.constant * times;
  for (const auto& [variable, coefficient] : other.terms) {
    if ((sum.terms[variable] += coefficient * times) == 0) sum.terms.erase(variable);
  }
  return sum;
}

Number Linear::denominator() const {
  Number all = constant.denominator();
  for (const auto& [variable, coefficient] : terms) all = lcm(all, coefficient.denominator());
  return all;
}

bool Linear::is_small() const {
  const auto is_modest = [](const auto& term) { return term.second.is_small() && abs(term.second) <= INT32_MAX; };
  return constant.is_small() && abs(constant) < solver::heap_ceiling && std::ranges::all_of(terms, is_modest);
}

Linear Linear::reduced() const {
  Linear whole = times(denominator());
  Number common = 0;
  for (const auto& [variable, coefficient] : whole.terms) common = gcd(common, coefficient);
  if (common == 0) return whole;
  whole = whole.times(1 / common);
  whole.constant = floor(whole.constant);
  return whole;
}

bool constrain(Constraints& constraints, const Linear& further) {
  const Linear form = further.reduced();
  if (form.terms.empty()) return form.constant >= 0;
  const Linear opposite = form.times(-1);
  for (const Linear& known : constraints) {
    if (known.terms == opposite.terms && known.constant + form.constant < 0) return false;
  }
  const auto parallel = std::ranges::find(constraints, form.terms, &Linear::terms);
  if (parallel == constraints.end()) {
    constraints.push_back(form);
  } else {
    parallel->constant = std::min(parallel->constant, form.constant);
  }
  return true;
}

bool LinearReader::varies(const Expr& e) const {
  return std::ranges::any_of(open_, [&](Variable variable) { return e.uses(variable); });
}

std::optional<Linear> LinearReader::number(const Expr& e) {
  try {
    if (!varies(e)) return Linear{evaluator_.number(e)};
  } catch (const Undefined&) {
    return std::nullopt;  // No move may get so far.
  }
  if (e.op == Op::variable) return Linear::of(e.index);
  if (!e.is_any({Op::named, Op::add, Op::negate, Op::multiply, Op::divide, Op::floor, Op::ceil})) return std::nullopt;
  std::optional<Linear> total = number(e.arg(0));
  for (const Expr* arg : std::span(e.args).subspan(1)) {
    std::optional<Linear> next = total ? number(*arg) : std::nullopt;
    if (next && e.op == Op::multiply && total->terms.empty()) std::swap(next, total);
    if (!next || (e.op != Op::add && !next->terms.empty()) || (e.op == Op::divide && next->constant == 0))
      return std::nullopt;
    total =
        e.op == Op::add ? total->plus(*next) : total->times(e.op == Op::divide ? 1 / next->constant : next->constant);
  }
  if (!total || (e.is_any({Op::floor, Op::ceil}) && total->denominator() != 1)) return std::nullopt;
  return e.op == Op::negate ? total->times(-1) : total;
}

/// For a whole s, `s + floor(t) >= 0` is `s + t >= 0`. The other three forms come down to that.
MaybeCases LinearReader::with_rounded(Linear sum, const Terms::value_type& rounded, bool strictly) {
  const auto& [factor, term] = rounded;
  const std::optional<Linear> inner = number(term->arg(0));
  if (!inner || abs(factor) != 1 || sum.denominator() != 1) return std::nullopt;
  if ((term->op == Op::ceil) == (factor > 0)) sum.constant += 1 - 1 / inner->denominator();
  return one_constraint(sum.plus(*inner, factor).plus({strictly ? -1 : 0}));
}

MaybeCases LinearReader::not_negative(Linear sum, Terms terms, bool strictly) {
  Terms rounded;
  while (!terms.empty()) {
    const Number factor = terms.back().first;
    const Expr& e = lang::meaning(*terms.back().second);
    terms.pop_back();
    if (const std::optional<Linear> plain = number(e)) {
      sum = sum.plus(*plain, factor);
    } else if (e.op == Op::add || e.op == Op::negate) {
      for (const Expr* arg : e.args) terms.emplace_back(e.op == Op::add ? factor : -factor, arg);
    } else if (e.op == Op::floor || e.op == Op::ceil) {
      const Expr& inner = lang::meaning(e.arg(0));
      lang::may_be_fraction(inner) ? rounded.emplace_back(factor, &e) : terms.emplace_back(factor, &inner);
    } else if (e.is_any({Op::min, Op::max, Op::abs}) && e.arg(0).type == Type::number) {
      // A minimum is large enough if each of its terms is, and a maximum if one is.
      Terms branches;
      for (const Expr* arg : e.args) branches.emplace_back(factor, arg);
      if (e.op == Op::abs) branches.emplace_back(-factor, e.args[0]);
      const bool needs_each = (e.op == Op::min) == (factor > 0);
      terms.insert(terms.end(), rounded.begin(), rounded.end());
      MaybeCases all = constant_cases(needs_each);
      for (auto branch = branches.begin(); all && branch != branches.end(); ++branch) {
        evaluator_.budget().spend();
        terms.push_back(*branch);
        const MaybeCases own = not_negative(sum, terms, strictly);
        all = needs_each ? both_of(all, own) : either_of(all, own);
        terms.pop_back();
      }
      return all;
    } else {
      return std::nullopt;
    }
  }
  if (!rounded.empty()) return rounded.size() == 1 ? with_rounded(sum, rounded[0], strictly) : std::nullopt;
  return one_constraint(sum.times(sum.denominator()).plus({strictly ? -1 : 0}));
}

MaybeCases LinearReader::comparison(const Expr& e) {
  const auto at_most = [&](std::size_t low, bool strictly) {
    return not_negative({}, {{-1, e.args[low]}, {1, e.args[1 - low]}}, strictly);
  };
  if (e.op == Op::equal) return both_of(at_most(0, false), at_most(1, false));
  if (e.op == Op::not_equal) return either_of(at_most(0, true), at_most(1, true));
  return at_most(e.op == Op::less || e.op == Op::less_equal ? 0 : 1, e.op == Op::less || e.op == Op::greater);
}

MaybeCases LinearReader::membership(const Linear& member, const Expr& set) {
  const Expr& e = lang::meaning(set);
  const auto from = [&](const Expr* low) {
    return both_of(one_constraint(member), not_negative(member, {{-1, low}}, false));
  };
  const auto up_to = [&](const Expr* high) { return not_negative(member.times(-1), {{1, high}}, false); };
  if (e.type == Type::number) {
    const std::optional<Linear> value = number(e);
    return value && value->denominator() == 1 ? both_of(from(&e), up_to(&e)) : std::nullopt;
  }
  switch (e.op) {
    case Op::from: return from(e.args[0]);
    case Op::interval: return both_of(from(e.args[0]), up_to(e.args[1]));
    case Op::library_set: return e.text == "nim" ? one_constraint(member.plus({-1})) : std::nullopt;
    case Op::intersection: return both_of(membership(member, e.arg(0)), membership(member, e.arg(1)));
    case Op::difference: return both_of(membership(member, e.arg(0)), none_of(membership(member, e.arg(1))));
    case Op::listed:
    case Op::set_union: break;
    default: return std::nullopt;
  }
  MaybeCases any = constant_cases(false);
  for (const Expr* part : e.args) any = any ? either_of(any, membership(member, *part)) : any;
  return any;
}

MaybeCases LinearReader::formula(const Expr& e) {
  try {
    if (!varies(e)) return constant_cases(evaluator_.formula(e));
  } catch (const Undefined&) {
    return std::nullopt;
  }
  evaluator_.budget().spend();
  switch (e.op) {
    case Op::named: return formula(e.arg(0));
    case Op::negation: return none_of(formula(e.arg(0)));
    case Op::implies: return either_of(none_of(formula(e.arg(0))), formula(e.arg(1)));
    case Op::condition: {
      const MaybeCases test = formula(e.arg(0));
      return either_of(both_of(test, formula(e.arg(1))), both_of(none_of(test), formula(e.arg(2))));
    }
    case Op::member: {
      const std::optional<Linear> member = number(e.arg(0));
      return member && member->denominator() == 1 ? membership(*member, e.arg(1)) : std::nullopt;
    }
    case Op::conjunction:
    case Op::disjunction: break;
    default: return lang::is_comparison(e.op) ? comparison(e) : std::nullopt;
  }
  MaybeCases all = constant_cases(e.op == Op::conjunction);
  for (auto arg = e.args.begin(); all && arg != e.args.end(); ++arg)
    all = e.op == Op::conjunction ? both_of(all, formula(**arg)) : either_of(all, formula(**arg));
  return all;
}

}  // namespace nimprove::exact
