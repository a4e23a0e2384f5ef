#include "verify/engines/induction/encoder.hpp"

#include "solver/invariant.hpp"

namespace nimprove::induction {

Encoder::Encoder(arithmetic::Problem& problem, const Terms& parameters) : problem_(problem) {
  for (const Term each : parameters) numbers_[each] = problem.add({each->name, {}, arithmetic::meaning::Input{}, true});
  unknowns_ = parameters;
}

Poly Encoder::unknown(Term term) {
  constexpr std::size_t longest_note = 300;
  const auto fresh = [&](const char* name) {
    return problem_.opaque(name, term->size > longest_note ? "" : text_of(term), true);
  };
  if (term->symbol == nullptr) {
    // What it has without a variable gets a value too, for the search to look at.
    visit(term[0], [&](Term part) {
      if (part->is_ground()) part->is_formula() ? static_cast<void>(formula(part)) : static_cast<void>(number(part));
      return !part->is_ground();
    });
    if (term->kind == Kind::least) unknowns_.push_back(term);
    return fresh(term->kind == Kind::least ? "least" : "true");
  }
  std::vector<Poly> arguments;
  for (const Term argument : term->args) arguments.push_back(problem_.expanded(number(argument)));
  const auto [entry, is_new] = values_.try_emplace({term->symbol, std::move(arguments)});
  if (is_new) {
    entry->second = fresh(term->is_formula() ? "true" : "value");
    unknowns_.push_back(term);
  }
  return entry->second;
}

Poly Encoder::compute_number(Term term) {
  switch (term->kind) {
    case Kind::number: return term->value;
    case Kind::constant:
      unknowns_.push_back(term);
      return problem_.add({term->name, {}, arithmetic::meaning::Input{}, true, true});
    case Kind::least:
    case Kind::apply: return unknown(term);
    case Kind::choice: {
      const arithmetic::Formula& test = formula(term[0]);
      const Poly& yes = number(term[1]);
      return problem_.choose(test, yes, number(term[2]));
    }
    default: break;
  }
  const Poly& a = number(term[0]);
  const Poly& b = number(term[1]);
  switch (term->kind) {
    case Kind::add: return a + b;
    case Kind::subtract: return a - b;
    case Kind::multiply: return a * b;
    case Kind::quotient: return problem_.divide(a, b).quotient;
    case Kind::remainder: return problem_.divide(a, b).remainder;
    case Kind::gcd: return problem_.gcd(a, b);
    default: solver::invariant_broken("each kind of number has its case", __func__);
  }
}

arithmetic::Formula Encoder::compute_formula(Term term) {
  switch (term->kind) {
    case Kind::truth:
    case Kind::falsity: return arithmetic::truth(term.is(true));
    case Kind::holds:
    case Kind::forall:
    case Kind::exists: return arithmetic::above(unknown(term), 0);
    case Kind::negation: return !formula(term[0]);
    case Kind::equal:
    case Kind::at_most:
    case Kind::below: {
      const Poly& a = number(term[0]);
      const Poly& b = number(term[1]);
      return term->kind == Kind::equal ? equal(a, b) : term->kind == Kind::below ? below(a, b) : at_most(a, b);
    }
    default: break;
  }
  const arithmetic::Formula& a = formula(term[0]);
  const arithmetic::Formula& b = formula(term[1]);
  switch (term->kind) {
    case Kind::both: return a & b;
    case Kind::either: return a | b;
    case Kind::implies: return implies(a, b);
    case Kind::iff: return iff(a, b);
    default: solver::invariant_broken("each kind of formula has its case", __func__);
  }
}

const Poly& Encoder::number(Term term) {
  NIMPROVE_ASSERT(term->is_ground() && !term->is_formula(), "only a number without variables is encoded as one");
  const auto known = numbers_.find(term);
  return known != numbers_.end() ? known->second : numbers_.emplace(term, compute_number(term)).first->second;
}

const arithmetic::Formula& Encoder::formula(Term term) {
  NIMPROVE_ASSERT(term->is_ground() && term->is_formula(), "only a formula without variables is encoded as one");
  const auto known = formulas_.find(term);
  return known != formulas_.end() ? known->second : formulas_.emplace(term, compute_formula(term)).first->second;
}

}  // namespace nimprove::induction
