#include "verify/engines/induction/term.hpp"

#include <algorithm>
#include <set>

#include "solver/invariant.hpp"
#include "verify/engines/arithmetic/polynomial.hpp"

namespace nimprove::induction {
namespace {

bool are_numbers(Term a, Term b) { return a->kind == Kind::number && b->kind == Kind::number; }
bool is_positive_number(Term term) { return term->kind == Kind::number && term->value > 0; }
bool is_settled(Term formula) { return formula.is(true) || formula.is(false); }
bool has(const Terms& terms, Term term) { return std::ranges::count(terms, term) > 0; }

bool is_evidently_natural(Term term) {
  switch (term->kind) {
    case Kind::number: return term->value >= 0;
    case Kind::add:
    case Kind::multiply: return is_evidently_natural(term[0]) && is_evidently_natural(term[1]);
    case Kind::subtract: return false;
    case Kind::quotient: return is_evidently_natural(term[0]) && is_positive_number(term[1]);
    case Kind::remainder: return is_positive_number(term[1]);
    case Kind::choice: return is_evidently_natural(term[1]) && is_evidently_natural(term[2]);
    default: return true;
  }
}

}  // namespace

Term Pool::make(const Node& node) {
  constexpr std::size_t most_nodes = 400'000;
  constexpr std::size_t largest = 50'000;
  constexpr std::size_t highest = 600;
  Key key(node.kind, node.args, node.bound, node.symbol, node.value, node.name);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  Node made{node.kind, node.args, node.bound, node.symbol, node.value, node.name, this};
  made.id = static_cast<std::uint32_t>(nodes_.size());
  made.is_plain = made.symbol == nullptr && made.bound.empty();
  std::set<Term> free;
  for (const Term arg : made.args) {
    free.insert(arg->free.begin(), arg->free.end());
    made.is_plain = made.is_plain && arg->is_plain;
    made.size += arg->size;
    made.height = std::max(made.height, arg->height + 1);
  }
  for (const Term variable : made.bound) free.erase(variable);
  made.free.assign(free.begin(), free.end());
  if (made.id > most_nodes || made.size > largest || made.height > highest) throw arithmetic::TooComplex();
  Node& kept = nodes_.emplace_back(std::move(made));
  if (kept.kind == Kind::variable) kept.free = {Term(kept)};
  return known_[std::move(key)] = Term(kept);
}

Term Pool::constant(std::string name) {
  if (const unsigned earlier = constants_[name]++; earlier > 0) name += "_" + std::to_string(earlier);
  return make({.kind = Kind::constant, .value = nodes_.size(), .name = std::move(name)});
}

Term Pool::apply(const Symbol& symbol, Terms args) {
  using enum Symbol::Kind;
  const bool is_set =
      symbol.kind == set_parameter || symbol.kind == primes || symbol.kind == moser_de_bruijn || symbol.kind >= bits;
  return make({is_set ? Kind::holds : Kind::apply, std::move(args), {}, &symbol});
}

Term substituted(Term term, std::span<const Term> variables, std::span<const Term> values) {
  NIMPROVE_ASSERT(variables.size() == values.size(), "each variable has a value");
  for (std::size_t i = 0; i < variables.size(); ++i) {
    NIMPROVE_ASSERT(values[i]->is_ground() && !values[i]->is_formula(), "a value is a number without variables");
    std::map<Term, Term> done{{variables[i], values[i]}};
    const std::function<Term(Term)> replace = [&](Term part) {
      if (!has(part->free, variables[i])) return part;
      if (const auto known = done.find(part); known != done.end()) return known->second;
      Node changed{part->kind, part->args, part->bound, part->symbol};
      for (Term& arg : changed.args) arg = replace(arg);
      return done[part] = part->pool->make(changed);
    };
    term = replace(term);
  }
  return term;
}

void visit(Term term, const std::function<bool(Term)>& visitor) {
  std::set<Term> seen;
  for (Terms pending{term}; !pending.empty();) {
    const Term next = pending.back();
    pending.pop_back();
    if (seen.insert(next).second && visitor(next))
      pending.insert(pending.end(), next->args.rbegin(), next->args.rend());
  }
}

Term operator+(Term a, Term b) {
  if (are_numbers(a, b)) return a->pool->number(a->value + b->value);
  if (b->kind == Kind::number && b->value < 0) return a - (-b->value);
  return a.is(0) ? b : b.is(0) ? a : exactly(Kind::add, {a, b});
}

Term operator-(Term a, Term b) {
  if (are_numbers(a, b)) return a->pool->number(a->value - b->value);
  return b.is(0) ? a : exactly(Kind::subtract, {a, b});
}

Term operator*(Term a, Term b) {
  if (are_numbers(a, b)) return a->pool->number(a->value * b->value);
  return a.is(1) ? b : b.is(1) ? a : exactly(Kind::multiply, {a, b});
}

Term operator/(Term a, Term b) {
  if (are_numbers(a, b) && b->value > 0) return a->pool->number(floor_div(a->value, b->value));
  return b.is(1) ? a : exactly(Kind::quotient, {a, b});
}

Term operator%(Term a, Term b) {
  if (are_numbers(a, b) && b->value > 0) return a->pool->number(mod(a->value, b->value));
  return b.is(1) ? a->pool->number(0) : exactly(Kind::remainder, {a, b});
}

Term choice(Term test, Term yes, Term no) {
  return test.is(true) || yes == no ? yes : test.is(false) ? no : exactly(Kind::choice, {test, yes, no});
}

Term equal(Term a, Term b) {
  return a == b || are_numbers(a, b) ? a->pool->truth(a == b) : exactly(Kind::equal, {a, b});
}

Term at_most(Term a, Term b) {
  if (are_numbers(a, b)) return a->pool->truth(a->value <= b->value);
  return a == b || (a.is(0) && is_evidently_natural(b)) ? a->pool->truth(true) : exactly(Kind::at_most, {a, b});
}

Term below(Term a, Term b) {
  return are_numbers(a, b) ? a->pool->truth(a->value < b->value) : exactly(Kind::below, {a, b});
}

Term operator~(Term formula) {
  if (is_settled(formula)) return formula->pool->truth(formula.is(false));
  return formula->kind == Kind::negation ? formula[0] : exactly(Kind::negation, {formula});
}

Term operator&(Term a, Term b) {
  return a.is(true) || b.is(false) ? b : b.is(true) || a.is(false) || a == b ? a : exactly(Kind::both, {a, b});
}

Term operator|(Term a, Term b) {
  return a.is(false) || b.is(true) ? b : b.is(false) || a.is(true) || a == b ? a : exactly(Kind::either, {a, b});
}

Term implies(Term a, Term b) { return is_settled(a) || is_settled(b) ? ~a | b : exactly(Kind::implies, {a, b}); }

Term iff(Term a, Term b) {
  if (is_settled(a)) return a.is(true) ? b : ~b;
  return is_settled(b) ? iff(b, a) : exactly(Kind::iff, {a, b});
}

Term quantified(Kind kind, Terms variables, Term body) {
  std::erase_if(variables, [&](Term variable) { return !has(body->free, variable); });
  const bool has_guard = body->kind == (kind == Kind::forall ? Kind::implies : Kind::both);
  const Term inner = has_guard ? body[1] : body;
  const auto is_taken = [&](Term variable) { return has(variables, variable) || has(body->free, variable); };
  if (!variables.empty() && inner->kind == kind && std::ranges::none_of(inner->bound, is_taken)) {
    variables.insert(variables.end(), inner->bound.begin(), inner->bound.end());
    body = has_guard ? exactly(body->kind, {body[0], inner[0]}) : inner[0];
  }
  return exactly(kind, std::move(variables), body);
}

}  // namespace nimprove::induction
