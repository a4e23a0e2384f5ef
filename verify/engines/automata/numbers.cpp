// Compiles a term to its cases. `⌊x / 3⌋` has one, with the value `(x - r) / 3` for a hidden `r < 3` that makes this an
// integer.
#include "solver/invariant.hpp"
#include "verify/base/restored.hpp"
#include "verify/engines/automata/compiler.hpp"
#include "verify/engines/induction/laws.hpp"

namespace nimprove::automata {
namespace {

/// Also below 0.
Number signed_fibonacci(const Number& n) { return n < 0 && mod(n, 2) == 0 ? -fibonacci(-n) : fibonacci(abs(n)); }

}  // namespace

void Compiler::require(Term term, Numeration wanted) const {
  if (algebra.numeration() != wanted)
    throw Declined(term, "needs the numeration '" + wanted.name() + "', and not '" + algebra.numeration().name() + "'");
}

bool Compiler::has_exponent(const Form& form) const {
  return form.has_variable([&](Track track) { return exponents_.contains(track); });
}

Track Compiler::hidden_track(Case& in) { return in.hidden.emplace_back(new_track()); }

Track Compiler::track_for(Term term, Case& in, const Form& form) {
  if (form.degree() == 1 && !has_exponent(form)) {
    if (const Track last = form.terms().rbegin()->first[0]; form == Form::variable(last)) return last;
  }
  const Track track = hidden_track(in);
  in.conditions.push_back(compared(term, form - Form::variable(track), Sign::zero));
  return track;
}

void Compiler::add_if(Automaton condition, Case one, Cases& all) {
  if (condition.is_empty()) return;
  one.conditions.push_back(std::move(condition));
  all.push_back(std::move(one));
}

void Compiler::for_each_case(const Terms& terms, const std::function<void(Case, const Forms&)>& visitor) {
  constexpr std::size_t most_cases = 4096;
  std::vector<Cases> own;
  std::size_t count = 1;
  for (const Term term : terms) {
    count *= own.emplace_back(cases_of(term)).size();
    if (count > most_cases) throw Declined(term, "has too many cases");
  }
  for (std::size_t choice = 0; choice < count; ++choice) {
    Case all;
    Forms values;
    for (std::size_t i = 0, rest = choice; i < own.size(); rest /= own[i++].size()) {
      const Case& one = own[i][rest % own[i].size()];
      values.push_back(one.value);
      all.conditions.insert(all.conditions.end(), one.conditions.begin(), one.conditions.end());
      all.hidden.insert(all.hidden.end(), one.hidden.begin(), one.hidden.end());
    }
    algebra.budget().spend(1 + all.conditions.size());
    visitor(std::move(all), values);
  }
}

Compiler::Cases Compiler::cases_of(Term term) {
  Cases all;
  switch (term->kind) {
    case Kind::number: return {{term->value}};
    case Kind::constant:
    case Kind::variable: return {{meanings.at(term)}};
    case Kind::least: return {least(term)};
    case Kind::choice: {
      const Truth test = truth(term[0]);
      has_doubt_ = has_doubt_ || test.only_possible;
      for (const std::size_t branch : {1U, 2U}) {
        const Automaton taken = branch == 1 ? test.possible() : algebra.negation(test.sure);
        for (Case& one : taken.is_empty() ? Cases() : cases_of(term[branch])) add_if(taken, std::move(one), all);
      }
      return all;
    }
    default:
      // Both factors of a square have one case, and so the same hidden numbers.
      for_each_case(term->kind == Kind::multiply && term[0] == term[1] ? Terms{term[0]} : term->args,
                    [&](Case in, const Forms& operands) { add_cases(term, std::move(in), operands, all); });
      return all;
  }
}

void Compiler::add_cases(Term term, Case in, const Forms& operands, Cases& all) {
  const Form& a = operands.front();
  const Form& b = operands.back();
  switch (term->kind) {
    case Kind::add: in.value = a + b; break;
    case Kind::subtract: in.value = a - b; break;
    case Kind::multiply: in.value = a * b; break;
    case Kind::quotient:
    case Kind::remainder: {
      if (!b.constant()) throw Declined(term, "divides by a number that is not fixed");
      const Number divisor = *b.constant();
      if (divisor <= 0) return;
      if (term->kind == Kind::remainder && (divisor == 2 || has_exponent(a)))
        return add_by_residue(term, in, a, divisor, all);
      const Form rest = remainder(term, in, a, divisor);
      in.value = term->kind == Kind::remainder ? rest : (a - rest) * (1 / divisor);
      break;
    }
    case Kind::gcd: {
      const Number fixed = abs(b.constant().value_or(a.constant().value_or(0)));
      if (fixed == 0) throw Declined(term, "has no fixed argument other than 0");
      const std::size_t first = all.size();
      add_by_residue(term, in, b.constant() ? a : b, fixed, all);
      for (Case& one : std::span(all).subspan(first)) one.value = gcd(*one.value.constant(), fixed);
      return;
    }
    case Kind::apply:
      if (term->symbol->kind == Symbol::Kind::floor_sqrt) return add_roots(term, in, a, all);
      in.value = applied(term, in, operands);
      break;
    default: solver::invariant_broken("each kind of number has its case", __func__);
  }
  all.push_back(std::move(in));
}

/// A case for each remainder, which is then a fixed number.
void Compiler::add_by_residue(Term term, const Case& in, const Form& form, const Number& modulus, Cases& all) {
  constexpr int most_residues = 256;
  if (modulus > most_residues || form.degree() > 1) throw Declined(term, "has too many cases");
  const Track first = form.degree() == 1 ? form.terms().rbegin()->first[0] : 0;
  const Number factor = form.coefficient({first});
  const std::optional<Number> offset = (form - Form::term({first}, factor)).constant();
  if (has_exponent(form) && (!offset || !factor.is_integer()))
    throw Declined(term, "has an exponent that also stands outside its power");
  for (std::int64_t i = 0; i < modulus; ++i) {
    if (!has_exponent(form)) {
      add_if(atoms.integral((form - Number(i)) * (1 / modulus)), {Number(i), in.conditions, in.hidden}, all);
      continue;
    }
    const auto [weight, stride] = exponents_.at(first);
    add_if(atoms.weight(weight, stride * modulus.small(), stride * i),
           {mod(factor * i + *offset, modulus), in.conditions, in.hidden}, all);
  }
}

Form Compiler::remainder(Term term, Case& in, const Form& form, const Number& modulus) {
  if (form.constant()) return mod(*form.constant(), modulus);
  if (modulus == 1) return 0;
  if (form.degree() > 1 || has_exponent(form)) throw Declined(term, "is not linear");
  const Form rest = Form::variable(hidden_track(in));
  in.conditions.push_back(algebra.both(atoms.linear(rest + 1 - modulus, Sign::at_most_zero),
                                       atoms.integral((form - rest) * (1 / modulus))));
  return rest;
}

Compiler::Case Compiler::least(Term term) {
  const Restored outer(meanings, meanings);
  Case made;
  const Track own = hidden_track(made);
  const Track lower = new_track();
  made.value = meanings[term->bound[0]] = Form::variable(own);
  const Truth holds = truth(term[0]);
  has_doubt_ = has_doubt_ || holds.only_possible;
  Tracks tracks = holds.sure.tracks;
  std::ranges::replace(tracks, own, lower);
  const Automaton is_lower = atoms.linear(Form::variable(lower) + 1 - made.value, Sign::at_most_zero);
  made.conditions = {
      algebra.without(holds.possible(), algebra.exists({lower}, {algebra.renamed(holds.sure, tracks), is_lower}))};
  return made;
}

Form Compiler::applied(Term term, Case& in, const Forms& arguments) {
  const Symbol& symbol = *term->symbol;
  std::vector<Number> fixed;
  for (const Form& argument : arguments) fixed.push_back(argument.constant().value_or(-1));
  if (std::ranges::all_of(fixed, &Number::is_integer)) {
    if (const std::optional<Number> known = induction::known_value(symbol, fixed)) return *known;
  }
  if (symbol.kind == Symbol::Kind::power || symbol.kind == Symbol::Kind::fibonacci)
    return grown(term, in, arguments[0]);
  if (symbol.kind != Symbol::Kind::game && symbol.kind != Symbol::Kind::bit_xor)
    throw Declined(term, "is not about digits");
  Tracks tracks;
  for (const Form& argument : arguments) tracks.push_back(track_for(term, in, argument));
  tracks.push_back(hidden_track(in));
  if (symbol.kind == Symbol::Kind::bit_xor) {
    require(term, Numeration::base(2));
    in.conditions.push_back(atoms.nim_sum(tracks[0], tracks[1], tracks[2]));
    return Form::variable(tracks.back());
  }
  bool is_known = false;
  for (auto [graph, end] = graphs.equal_range(&symbol); graph != end; ++graph) {
    in.conditions.push_back(algebra.renamed(graph->second.possible, tracks));
    is_known = is_known || graph->second.is_function;
  }
  has_doubt_ = has_doubt_ || !is_known;
  return Form::variable(tracks.back());
}

/// A power or a Fibonacci number, as a combination of the weight that holds the exponent and the next weight.
Form Compiler::grown(Term term, Case& in, const Form& argument) {
  constexpr int farthest = 64;
  const Numeration& system = algebra.numeration();
  const bool is_power = term->symbol->kind == Symbol::Kind::power;
  const Number& base = term->symbol->base;
  const std::size_t places = is_power ? system.digits_of(base).size() - 1 : 1;
  if (is_power && (system.is_ostrowski || system.weight(places) != base))
    throw Declined(term, "has no automaton in the numeration '" + system.name() + "'");
  if (!is_power) require(term, Numeration::zeckendorf());
  const Number offset = argument.coefficient({});
  const auto exponent =
      argument.degree() == 1 ? exponents_.find(argument.terms().rbegin()->first[0]) : exponents_.end();
  if (exponent == exponents_.end() || !offset.is_integer() || abs(offset) > farthest ||
      (argument - offset) * Number(places) != Form::term({exponent->first}, exponent->second.stride))
    throw Declined(term,
                   "needs an exponent that is linear in one variable of a quantifier, with one factor throughout");
  const Track weight = exponent->second.weight;
  if (is_power) return Form::term({weight}, power(base, offset));
  // The weight of the place n is F(n + 2), and F(n + j) = F(j) F(n + 1) + F(j - 1) F(n).
  const Track next = hidden_track(in);
  in.conditions.push_back(atoms.shifted(weight, next));
  return Form::term({next}, signed_fibonacci(offset - 2)) + Form::term({weight}, signed_fibonacci(offset - 3));
}

}  // namespace nimprove::automata
