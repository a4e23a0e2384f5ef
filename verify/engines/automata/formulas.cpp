// Compiles connectives, quantifiers and comparisons.
#include <fmt/format.h>

#include "solver/invariant.hpp"
#include "verify/base/restored.hpp"
#include "verify/engines/automata/compiler.hpp"

namespace nimprove::automata {
namespace {

constexpr int highest_place = 4096;

/// The factor of the variable in a linear term.
Number slope(Term term, Term variable) {
  switch (term->kind) {
    case Kind::add: return slope(term[0], variable) + slope(term[1], variable);
    case Kind::subtract: return slope(term[0], variable) - slope(term[1], variable);
    case Kind::multiply:
      return term[0]->kind == Kind::number ? term[0]->value * slope(term[1], variable)
                                           : term[1]->value * slope(term[0], variable);
    default: return term == variable ? 1 : 0;
  }
}

/// The places by which a power moves when the variable in its exponent grows by 1, or 0. `grown` checks it.
Number stride_of(Term variable, Term body, const Numeration& system) {
  Number stride = 0;
  visit(body, [&](Term part) {
    if (part->symbol != nullptr && part->symbol->kind == Symbol::Kind::fibonacci) stride = slope(part[0], variable);
    if (part->symbol != nullptr && part->symbol->kind == Symbol::Kind::power)
      stride = slope(part[0], variable) * (system.digits_of(part->symbol->base).size() - 1);
    return stride == 0 && !part->is_plain;
  });
  return stride;
}

}  // namespace

Declined::Declined(Term term, const std::string& why)
    : std::runtime_error(fmt::format("'{:.120}' {}", text_of(term), why)) {}

Truth Compiler::negated(const Truth& truth) {
  if (!truth.only_possible) return {algebra.negation(truth.sure)};
  return {algebra.negation(truth.possible()), algebra.negation(truth.sure)};
}

Truth Compiler::connective(Term formula) {
  const Truth a = formula->kind == Kind::implies ? negated(truth(formula[0])) : truth(formula[0]);
  if (formula->kind == Kind::both && a.possible().is_empty()) return {algebra.nothing()};
  const Truth b = truth(formula[1]);
  const bool is_exact = !a.only_possible && !b.only_possible;
  if (formula->kind == Kind::iff) {
    if (is_exact) return {algebra.combined(a.sure, b.sure, [](bool p, bool q) { return p == q; })};
    const auto agree = [&](const Automaton& p, const Automaton& q, const Automaton& r, const Automaton& s) {
      return algebra.either(algebra.both(p, q), algebra.negation(algebra.either(r, s)));
    };
    return {agree(a.sure, b.sure, a.possible(), b.possible()), agree(a.possible(), b.possible(), a.sure, b.sure)};
  }
  const auto join = std::bind_front(formula->kind == Kind::both ? &Algebra::both : &Algebra::either, &algebra);
  Truth joined{join(a.sure, b.sure)};
  if (!is_exact) joined.only_possible = join(a.possible(), b.possible());
  return joined;
}

/// Gives a variable its meaning, and returns the track that holds it.
Track Compiler::enter(Term variable, Term body, std::vector<Truth>& conditions) {
  const Track own = new_track();
  meanings[variable] = Form::variable(own);
  const Number stride = stride_of(variable, body, algebra.numeration());
  if (stride < 1 || stride > highest_place) return own;
  const Exponent exponent = exponents_[own] = {new_track(), stride.small()};
  conditions.push_back({atoms.weight(exponent.weight, exponent.stride)});
  return exponent.weight;
}

void Compiler::add_conjuncts(Term formula, bool wanted, std::vector<Truth>& conditions) {
  const Kind kind = formula->kind;
  if (kind == Kind::negation) return add_conjuncts(formula[0], !wanted, conditions);
  if (wanted ? kind == Kind::both : kind == Kind::either || kind == Kind::implies) {
    add_conjuncts(formula[0], wanted || kind == Kind::implies, conditions);
    return add_conjuncts(formula[1], wanted, conditions);
  }
  conditions.push_back(wanted ? truth(formula) : negated(truth(formula)));
}

Truth Compiler::for_some(const Tracks& tracks, const std::vector<Truth>& conditions) {
  std::vector<Automaton> sure;
  std::vector<Automaton> possible;
  for (const Truth& each : conditions) {
    sure.push_back(each.sure);
    possible.push_back(each.possible());
  }
  if (sure == possible) return {algebra.exists(tracks, std::move(sure))};
  return {algebra.exists(tracks, std::move(sure)), algebra.exists(tracks, std::move(possible))};
}

Truth Compiler::truth(Term formula) {
  Truth found;
  if (formula.is(true) || formula.is(false)) return {formula.is(true) ? algebra.everything() : algebra.nothing()};
  if (formula->kind == Kind::negation) return negated(truth(formula[0]));
  if (formula->is_quantifier()) {
    const Restored outer(meanings, meanings);
    std::vector<Truth> conditions;
    Tracks tracks;
    for (const Term variable : formula->bound) tracks.push_back(enter(variable, formula[0], conditions));
    add_conjuncts(formula[0], formula->kind == Kind::exists, conditions);
    found = formula->kind == Kind::exists ? for_some(tracks, conditions) : negated(for_some(tracks, conditions));
  } else {
    found = formula->kind >= Kind::both ? connective(formula) : atom(formula);
  }
  if (found.only_possible == found.sure) found.only_possible.reset();
  return found;
}

/// It may hold if some values of its terms make it true, and surely holds if none make it false.
Truth Compiler::atom(Term formula) {
  const Restored outer(has_doubt_, false);
  std::vector<std::pair<Case, Automaton>> tests;
  for_each_case(formula->args, [&](Case in, const Forms& sides) {
    const auto track = [&](std::size_t i) { return track_for(formula, in, sides[i]); };
    Automaton test;
    if (formula->kind != Kind::holds) {
      test = formula->kind == Kind::below ? algebra.negation(compared(formula, sides[1] - sides[0], Sign::at_most_zero))
             : formula->kind == Kind::equal ? compared(formula, sides[0] - sides[1], Sign::zero)
                                            : compared(formula, sides[0] - sides[1], Sign::at_most_zero);
    } else if (const Symbol::Kind set = formula->symbol->kind; set == Symbol::Kind::moser_de_bruijn) {
      require(formula, Numeration::base(2));
      test = atoms.moser_de_bruijn(track(0));
    } else if (set == Symbol::Kind::bits || set == Symbol::Kind::zeckendorf) {
      require(formula, set == Symbol::Kind::bits ? Numeration::base(2) : Numeration::zeckendorf());
      const Track member = track(0);
      test = atoms.has_digit(track(1), member);
    } else {
      throw Declined(formula, "is not about digits");
    }
    tests.emplace_back(std::move(in), std::move(test));
  });
  const auto may_be = [&](bool wanted) {
    Automaton some = algebra.nothing();
    for (auto [in, test] : tests) {
      in.conditions.push_back(wanted ? test : algebra.negation(test));
      some = algebra.either(some, algebra.exists(in.hidden, std::move(in.conditions)));
    }
    return some;
  };
  return has_doubt_ ? Truth{algebra.negation(may_be(false)), may_be(true)} : Truth{may_be(true)};
}

Automaton Compiler::compared(Term term, const Form& form, Sign sign) {
  if (has_exponent(form)) return compared_exponent(term, form, sign);
  return form.degree() <= 1 ? atoms.linear(form, sign) : compared_quadratic(term, form, sign);
}

/// Weights are in the order of their places.
Automaton Compiler::compared_exponent(Term term, const Form& form, Sign sign) {
  std::vector<std::pair<Exponent, Number>> parts;
  const Number constant = form.coefficient({});
  const Form varying = form - constant;
  for (const auto& [monomial, factor] : varying.terms()) {
    if (monomial.size() == 1 && exponents_.contains(monomial[0]))
      parts.emplace_back(exponents_.at(monomial[0]), factor);
  }
  const auto weight = [&](std::size_t i) { return Form::term({parts[i].first.weight}, parts[i].second.sign()); };
  if (parts.size() == 2 && varying.terms().size() == 2 && parts[0].first.stride == parts[1].first.stride &&
      parts[0].second == -parts[1].second && constant == 0)
    return atoms.linear(weight(0) + weight(1), sign);
  if (varying.terms().size() != 1 || parts.size() != 1)
    throw Declined(term, "has an exponent that also stands outside its power");
  const auto& [exponent, factor] = parts[0];
  const Number root = -constant / factor;
  const Number bound = factor > 0 ? floor(root) : ceil(root);
  if (sign == Sign::zero && (bound != root || root < 0)) return algebra.nothing();
  if (bound < 0) return factor > 0 ? algebra.nothing() : algebra.everything();
  if (bound * exponent.stride > highest_place) throw Declined(term, "has too high an exponent");
  return atoms.linear(weight(0) - factor.sign() * algebra.numeration().weight(*(bound * exponent.stride).natural()),
                      sign);
}

std::optional<Number> Compiler::least_value(Term variable, Term formula) {
  const Restored outer(meanings, meanings);
  std::vector<Truth> conditions;
  const Track track = enter(variable, formula, conditions);
  conditions.push_back({algebra.everything({track})});
  add_conjuncts(formula, true, conditions);
  const Truth found = for_some({}, conditions);
  const std::optional<std::vector<Number>> first = algebra.shortest_member(found.possible());
  if (!first) return std::nullopt;
  NIMPROVE_ASSERT(found.sure.tracks == Tracks{track}, "the formula has one free variable");
  if (!algebra.contains(found.sure, *first)) throw Uncertain();
  const auto exponent = exponents_.find(meanings.at(variable).terms().begin()->first[0]);
  if (exponent == exponents_.end()) return first->front();
  return Number(algebra.numeration().digits_of(first->front()).size() - 1) / exponent->second.stride;
}

}  // namespace nimprove::automata
