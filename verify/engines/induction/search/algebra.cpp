#include "verify/engines/induction/search/algebra.hpp"

#include <algorithm>
#include <utility>

namespace nimprove::induction {
namespace {

struct Summands {
  Number constant = 0;
  std::map<Term, Number> weights;

  void add(Term term, const Number& weight) {
    if (term->kind == Kind::number) {
      constant += weight * term->value;
    } else if (term->kind == Kind::add || term->kind == Kind::subtract) {
      add(term[0], weight);
      add(term[1], term->kind == Kind::add ? weight : -weight);
    } else if (term->kind == Kind::multiply && (term[0]->kind == Kind::number || term[1]->kind == Kind::number)) {
      const std::size_t fixed = term[0]->kind == Kind::number ? 0 : 1;
      add(term[1 - fixed], weight * term[fixed]->value);
    } else if ((weights[term] += weight) == 0) {
      weights.erase(term);
    }
  }

  [[nodiscard]] Term sum(Pool& pool) const {
    Term whole = pool.number(0);
    for (const auto& [term, weight] : weights) whole = weight > 0 ? whole + weight * term : whole;
    whole = whole.is(0) ? pool.number(constant) : whole + constant;
    for (const auto& [term, weight] : weights) whole = weight < 0 ? whole - (-weight) * term : whole;
    return whole;
  }
};

Term divided(Term top, Term bottom) {
  Summands parts;
  if (bottom->kind != Kind::number || bottom->value == 0) return tidied(top) / bottom;
  parts.add(top, 1 / bottom->value);
  const auto is_whole = [](const auto& each) { return each.second.is_integer(); };
  if (!std::ranges::all_of(parts.weights, is_whole)) return tidied(bottom->value.sign() * top) / abs(bottom->value);
  parts.constant = floor(parts.constant);
  return parts.sum(*top->pool);
}

bool is_unbound_in(Term term, const Binding& binding) {
  return std::ranges::any_of(term->free, [&](Term variable) { return !binding.contains(variable); });
}

Term bound_value(Term term, const Binding& binding) {
  return substituted(term, term->free, *values_of(term->free, binding));
}

bool match_form(Term pattern, Term target, Binding& binding, std::map<Term, Term>& renamed) {
  if (renamed.contains(pattern)) return renamed.at(pattern) == target;
  if (!pattern->is_formula() && !target->is_formula() && target->is_ground()) {
    if (!is_unbound_in(pattern, binding)) return tidied(bound_value(pattern, binding)) == tidied(target);
    const auto is_inner = [&](Term variable) { return renamed.contains(variable); };
    if (std::ranges::none_of(pattern->free, is_inner) && solve_for(pattern, target, binding)) return true;
  }
  if (pattern->args.empty() || pattern->kind != target->kind || pattern->symbol != target->symbol ||
      pattern->bound.size() != target->bound.size())
    return pattern == target;
  for (std::size_t i = 0; i < pattern->bound.size(); ++i) renamed[pattern->bound[i]] = target->bound[i];
  for (std::size_t i = 0; i < pattern->args.size(); ++i) {
    if (!match_form(pattern[i], target[i], binding, renamed)) return false;
  }
  return true;
}

}  // namespace

Term tidied(Term number) {
  Summands parts;
  parts.add(number, 1);
  return parts.sum(*number->pool);
}

bool solve_for(Term pattern, Term target, Binding& binding) {
  if (!is_unbound_in(pattern, binding)) return false;
  if (pattern->kind == Kind::variable) return binding.emplace(pattern, tidied(target)).second;
  if (pattern->kind < Kind::add || pattern->kind > Kind::multiply) return false;
  const std::size_t open = is_unbound_in(pattern[0], binding) ? 0 : 1;
  if (is_unbound_in(pattern[1 - open], binding)) return false;
  const Term other = bound_value(pattern[1 - open], binding);
  if (pattern->kind == Kind::multiply) return solve_for(pattern[open], divided(target, other), binding);
  if (pattern->kind == Kind::add) return solve_for(pattern[open], target - other, binding);
  return solve_for(pattern[open], open == 0 ? target + other : other - target, binding);
}

void solve_arguments(Term trigger, Term point, Binding& binding) {
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = 0; i < trigger->args.size(); ++i) grew = solve_for(trigger[i], point[i], binding) || grew;
  }
}

bool match_form(Term pattern, Term target, Binding& binding) {
  std::map<Term, Term> renamed;
  return match_form(pattern, target, binding, renamed);
}

std::optional<Terms> values_of(const Terms& variables, const Binding& binding) {
  Terms values;
  for (const Term variable : variables) {
    if (!binding.contains(variable)) return std::nullopt;
    values.push_back(binding.at(variable));
  }
  return values;
}

}  // namespace nimprove::induction
