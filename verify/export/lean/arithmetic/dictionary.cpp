#include "verify/export/lean/arithmetic/dictionary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/export/lean/notation.hpp"

namespace nimprove::lean {

namespace meaning = arithmetic::meaning;

const Symbol& quotient_symbol() {
  static const Symbol symbol{Sort::integer, "fun n d : Int => n / d"};
  return symbol;
}

Dictionary::Dictionary(Translator& translator, arithmetic::Problem problem)
    : translator_(&translator), problem_(std::move(problem)) {
  problem_.forget_facts();
  for (const arithmetic::Problem::Floor& floor : problem_.floors())
    divisions_.emplace(std::pair(expanded(floor.top), expanded(floor.bottom)), floor.result);
  for (Var v = 0; v < problem_.variables().size(); ++v) {
    const auto& own = problem_.variables()[v].meaning;
    if (const auto* gcd = std::get_if<meaning::Gcd>(&own)) define(Poly::variable(v), gcd_symbol(), gcd->a, gcd->b);
    if (const auto* floor = std::get_if<meaning::Quotient>(&own)) {
      const Poly quotient = Poly::variable(v) + floor->less;
      divisions_.emplace(std::pair(expanded(floor->top), expanded(floor->bottom)),
                         arithmetic::Division{quotient, floor->top - quotient * floor->bottom});
    }
  }
}

void Dictionary::add_input(Id id, const std::optional<Poly>& value, bool varies) {
  const auto is_free_input = [&](Var v) {
    return *value == Poly::variable(v) && std::holds_alternative<meaning::Input>(problem_.variables()[v].meaning) &&
           std::ranges::count(inputs_, v, &std::pair<Id, Var>::second) == 0;
  };
  const bool is_own = value && value->has_variable(is_free_input);
  inputs_.emplace_back(id, variable_of(is_own ? *value : problem_.add({"v", {}, meaning::Input{}, true, varies})));
}

bool Dictionary::define(const Poly& variable, const Symbol& symbol, const Poly& x, const Poly& y, const Poly& less) {
  const Var own = variable_of(variable);
  const Application made{&symbol, expanded(x), expanded(y), expanded(less)};
  const auto is_later = [&](const Poly& poly) { return poly.has_variable([&](Var v) { return v >= own; }); };
  if (is_later(made.x) || is_later(made.y) || is_later(made.less) || !definitions_.emplace(own, made).second)
    return false;
  applications_.emplace(std::tuple(&symbol, made.x, made.y), std::pair(own, variable + less));
  return true;
}

void Dictionary::add_application(const Symbol& symbol, const Poly& x, const Poly& y, const std::optional<Poly>& usual) {
  const bool varies = symbol.varies || problem_.varies(x) || problem_.varies(y);
  const Poly added = problem_.opaque("f", {}, (symbol.sort == Sort::natural || symbol.is_natural) && !usual, varies);
  define(added, symbol, x, y, usual.value_or(0));
  if (usual) deviations_.insert(variable_of(added));
}

arithmetic::Division Dictionary::divide(const Poly& top, const Poly& bottom) {
  const auto [entry, is_new] = divisions_.try_emplace({expanded(top), expanded(bottom)});
  if (!is_new) return entry->second;
  if (deviates(bottom)) {
    const Poly expected = divide(usual(top), usual(bottom)).quotient;
    const Poly step = problem_.add(
        {"d", {}, meaning::Quotient{top, bottom, expected}, false, problem_.varies(top) || problem_.varies(bottom)});
    deviations_.insert(variable_of(step));
    return entry->second = {expected + step, top - (expected + step) * bottom};
  }
  const auto earlier = static_cast<Var>(problem_.variables().size());
  entry->second = problem_.divide(top, bottom);
  for (Var v = earlier; v < problem_.variables().size(); ++v) {
    const auto* floor = problem_.meaning_of<meaning::Quotient>(v);
    if (floor != nullptr && !floor->less.is_zero() && deviates(top)) deviations_.insert(v);
  }
  return entry->second;
}

const std::pair<Var, Poly>* Dictionary::application(const Symbol& symbol, const Poly& x, const Poly& y) const {
  const auto found = applications_.find({&symbol, expanded(x), expanded(y)});
  return found == applications_.end() ? nullptr : &found->second;
}

const Application* Dictionary::definition(Var variable) {
  if (definitions_.contains(variable)) return &definitions_.at(variable);
  const Poly own = Poly::variable(variable);
  const auto& known = problem_.variables()[variable].meaning;
  if (const auto* floor = std::get_if<meaning::Quotient>(&known)) {
    define(own, quotient_symbol(), floor->top, floor->bottom, floor->less);
  } else if (const auto* gcd = std::get_if<meaning::Gcd>(&known)) {
    define(own, gcd_symbol(), gcd->a, gcd->b);
  } else if (const auto* solution = std::get_if<meaning::Solution>(&known)) {
    const Term m = term_of(solution->modulus);
    const Symbol& symbol = translator_->symbol(Sort::integer, "Gcd.solution " + text_of(m), [&](Symbol& made) {
      const Term k = apply(made, Sort::integer, the_x(), the_y());
      const Term solves = at_most(whole(0), k) & (below(k, m) & equal((the_x() * k - the_y()) % m, whole(0)));
      const Term is_coprime = equal(apply(gcd_symbol(), Sort::integer, the_x(), m), whole(1));
      made.rule = {implies(below(whole(0), m), implies(is_coprime, solves)), "Gcd.solution_rule " + text_of(m)};
      made.varies = true;
    });
    define(own, symbol, solution->factor, solution->target);
  } else if (const auto* choice = std::get_if<meaning::Choice>(&known)) {
    const Term test = term_of(choice->test);
    const Term yes = term_of(choice->yes);
    const Term no = term_of(choice->no);

    const std::string text =
        fmt::format("fun (_ _ : Int) => if {} then {} else {}", text_of(test), text_of(yes), text_of(no));
    define(own, translator_->symbol(Sort::integer, text, [&](Symbol& made) {
      made.rule = {chooses(apply(made, Sort::integer), test, yes, no),
                   fmt::format("fun _ _ => if_rule {} {} {}", text_of(test), text_of(yes), text_of(no))};
    }));
  }
  return definitions_.contains(variable) ? &definitions_.at(variable) : nullptr;
}

bool Dictionary::deviates(const Poly& poly) const {
  return expanded(poly).has_variable([this](Var v) { return deviations_.contains(v); });
}

Poly Dictionary::usual(const Poly& poly) const {
  const Poly all = expanded(poly);
  Poly kept;
  for (const auto& [monomial, coefficient] : all.terms()) {
    if (!deviates(Poly::term(monomial))) kept += Poly::term(monomial, coefficient);
  }
  return kept;
}

Term Dictionary::term_of(Var v) {
  if (const auto input = std::ranges::find(inputs_, v, &std::pair<Id, Var>::second); input != inputs_.end())
    return cast(variable(input->first));
  const Application* own = definition(v);
  if (own == nullptr) {
    const arithmetic::Variable& unknown = problem_.variables()[v];
    throw Unexportable(fmt::format("its proof uses the term '{}', which has no translation to Lean",
                                   unknown.note.empty() ? unknown.name : unknown.note));
  }
  const Term x = term_of(own->x);
  const Term y = term_of(own->y);
  const Term value = own->symbol == &quotient_symbol() ? x / y : apply(*own->symbol, Sort::integer, x, y);
  return own->less.is_zero() ? value : value - term_of(own->less);
}

Term Dictionary::term_of(const Poly& poly) {
  const Poly all = expanded(poly);
  Term total;
  for (const auto& [monomial, coefficient] : all.terms()) {
    Term term = coefficient == 1 && !monomial.empty() ? nullptr : whole(coefficient);
    for (const Var v : monomial) term = term ? term * term_of(v) : term_of(v);
    total = total ? total + term : term;
  }
  return total ? total : whole(0);
}

Term Dictionary::term_of(const arithmetic::Formula& formula) {
  std::vector<Term> parts;
  for (const arithmetic::Formula& part : formula.parts()) parts.push_back(term_of(part));
  switch (formula.kind()) {
    case arithmetic::Formula::Kind::nonnegative: return at_most(whole(0), term_of(formula.poly()));
    case arithmetic::Formula::Kind::zero: return equal(term_of(formula.poly()), whole(0));
    case arithmetic::Formula::Kind::negation: return deny(parts[0]);
    case arithmetic::Formula::Kind::all: return unfolded(Kind::conjunction, parts);
    case arithmetic::Formula::Kind::any: return unfolded(Kind::disjunction, parts);
    case arithmetic::Formula::Kind::iff: break;
  }
  return equivalent(parts[0], parts[1]);
}

}  // namespace nimprove::lean
