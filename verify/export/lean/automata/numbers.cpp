// Turns comparisons into linear forms on tracks. Any term that is not linear is a track of its own, and its law says
// what it is: `x / 3` is a number q with 3q <= x < 3q + 3.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/induction/laws.hpp"
#include "verify/export/lean/automata/derivation.hpp"

namespace nimprove::lean {
namespace {

/// A larger constant has a track, and is twice a smaller one and a bit.
constexpr int largest_constant = 16;

bool has_no_negative_part(const automata::Form& form) {
  return std::ranges::all_of(form.terms(), [](const auto& each) { return each.second >= 0; });
}

bool divides_by_number(logic::Term term) {
  return (term->kind == logic::Kind::quotient || term->kind == logic::Kind::remainder) &&
         term[1]->kind == logic::Kind::number && term[1]->value > 0;
}

/// Whether Lean's `omega` looks into it.
bool is_transparent(logic::Term term) {
  using enum logic::Kind;
  return term->kind == number || term->kind == add || term->kind == subtract || term->kind == multiply ||
         divides_by_number(term) || term->is_formula();
}

bool is_natural_by_definition(logic::Term term) {
  return term->kind == logic::Kind::constant || term->kind == logic::Kind::apply || term->kind == logic::Kind::least;
}

bool is_growing(logic::Term term) {
  return term->kind == logic::Kind::apply &&
         (term->symbol->kind == logic::Symbol::Kind::power || term->symbol->kind == logic::Symbol::Kind::fibonacci);
}

logic::Term times(const Number& factor, logic::Term term) {
  return exactly(logic::Kind::multiply, {term->pool->number(factor), term});
}

logic::Term plus(logic::Term a, logic::Term b) { return exactly(logic::Kind::add, {a, b}); }

}  // namespace

Track Derivation::track_of(Term value, Term source) {
  const auto [entry, is_new] = tracks_.try_emplace(value, static_cast<Track>(meanings_.size()));
  if (is_new) meanings_.push_back({value, source});
  return entry->second;
}

/// A term that may be negative is the difference of two tracks.
automata::Form Derivation::form_of(Term term) {
  using enum logic::Kind;
  if (term->kind == number) return term->value;
  if (term->kind == add) return form_of(term[0]) + form_of(term[1]);
  if (term->kind == subtract) return form_of(term[0]) - form_of(term[1]);
  if (term->kind == multiply) return form_of(term[0]) * form_of(term[1]);
  if (term->kind == remainder && divides_by_number(term))
    return form_of(term[0]) - form_of(exactly(quotient, term->args)) * term[1]->value;
  const bool is_natural =
      is_natural_by_definition(term) || (divides_by_number(term) && has_no_negative_part(form_of(term[0])));
  const Form positive = Form::variable(track_of(term, term));
  return is_natural ? positive : positive - Form::variable(track_of(exactly(subtract, {pool_.number(0), term}), term));
}

/// A proof by a lemma of its own, in which each term that is not arithmetic is a variable. `claim` gets the terms in
/// those variables, and gives the statement and its proof.
std::string Derivation::lemma_on_numbers(
    const std::vector<Literal>& givens, const Terms& terms,
    const std::function<std::pair<std::string, std::string>(const Terms&)>& claim) {
  std::map<Term, Term> variables;
  std::string binders;
  std::string arguments;
  const std::function<Term(Term)> abstracted = [&](Term term) {
    if (is_transparent(term)) {
      logic::Node changed{term->kind, term->args, {}, nullptr, term->value};
      for (Term& arg : changed.args) arg = abstracted(arg);
      return pool_.make(changed);
    }
    if (variables.contains(term)) return variables.at(term);
    if (placeholders_.size() == variables.size()) placeholders_.push_back(pool_.constant("n"));
    const Term own = placeholders_[variables.size()];
    binders += fmt::format(" ({} : Int)", printer_.text(own));
    arguments += " " + printer_.text(term, atom);
    if (is_natural_by_definition(term)) {
      binders += fmt::format(" (_ : 0 ≤ {})", printer_.text(own));
      arguments += " " + (term->kind == logic::Kind::constant ? sign_of(printer_, term) : "(Int.natCast_nonneg _)");
    }
    return variables[term] = own;
  };
  Terms own;
  for (const Term each : terms) own.push_back(abstracted(each));
  for (const Literal& each : givens) {
    const std::string text = printer_.text(abstracted(each.formula), atom);
    binders += fmt::format(" (_ : {}{})", each.is_true ? "" : "¬ ", text);
    arguments += " " + each.proof;
  }
  const auto [statement, proof] = claim(own);
  const std::string data =
      fmt::format("{}theorem {}{} :\n    {} :=\n  {}\n", constructively, own_name, binders, statement, proof);
  return fmt::format("({}{})", context_.share(data, "numbers", context_.named_in(statement)).name, arguments);
}

/// For a conjunction of comparisons, each of which is evident or follows from one bound.
std::optional<std::string> Derivation::proof_of_signs(Term formula) {
  if (formula.is(true)) return "trivial";
  if (formula->kind == logic::Kind::both) {
    const auto first = proof_of_signs(formula[0]);
    const auto second = first ? proof_of_signs(formula[1]) : std::nullopt;
    return second ? std::optional(fmt::format("(And.intro {} {})", *first, *second)) : std::nullopt;
  }
  const std::optional<Form> slack = formula->kind == logic::Kind::equal ? std::nullopt : slack_of({formula, true, ""});
  if (!slack) return std::nullopt;
  std::vector<Literal> givens;
  if (!has_no_negative_part(*slack)) {
    const auto suffices = [&](const auto& bound) { return has_no_negative_part(*slack - bound.first); };
    const auto found = std::ranges::find_if(scope_.bounds, suffices);
    if (found == scope_.bounds.end()) return std::nullopt;
    givens.push_back(found->second);
  }
  return lemma_on_numbers(givens, {formula},
                          [&](const Terms& own) { return std::pair(printer_.text(own[0]), "by omega"); });
}

void Derivation::take_linear(Form form, Comparison comparison, const std::vector<Literal>& givens) {
  if (form.degree() > 1) throw Unexportable("it multiplies two variables, for which Lean has no automaton");
  if (const Number constant = form.coefficient({}); form.constant()) {
    form = constant.sign();
  } else if (abs(constant) > largest_constant) {
    const Term size = pool_.number(abs(constant));
    form = form - constant + Form::term({track_of(size, size)}, constant.sign());
  }
  constexpr int largest_factor = 256;
  if (std::ranges::any_of(form.terms(), [](const auto& each) { return abs(each.second) > largest_factor; }))
    throw Unexportable("a factor or a divisor is too large for the automata in Lean");
  const Reading reading = checks_.linear(form, comparison);
  Terms values;
  for (const Track track : reading.tracks) values.push_back(meanings_[track].value);
  const std::string proof = lemma_on_numbers(givens, values, [&](const Terms& own) {
    std::map<Track, std::string> names;
    std::string sum = "0";
    for (std::size_t i = own.size(); i-- > 0;) {
      const std::string& name = names[reading.tracks[i]] = printer_.text(own[i], atom);
      sum = fmt::format("({}) * (Int.toNat {} : Int) + ({})", form.coefficient({reading.tracks[i]}).str(), name, sum);
    }
    const char* sign = comparison == Comparison::at_most ? "≤" : comparison == Comparison::zero ? "=" : "≠";
    return std::pair(checks_.has(reading, [&](Track track) { return names.at(track); }),
                     fmt::format("Automata.has_linear _ _ _ _ _ (show ({} + ({}) : Int) {} 0 by omega)", sum,
                                 form.coefficient({}).str(), sign));
  });
  Automaton set = checks_.atoms.linear(
      form, comparison == Comparison::at_most ? automata::Sign::at_most_zero : automata::Sign::zero);
  if (comparison == Comparison::nonzero) set = algebra_.negation(set);
  if (set != algebra_.everything(set.tracks)) add(widened(reading, proof, std::move(set)));
  take_laws(form);
}

/// A form that is not negative if the comparison holds.
std::optional<automata::Form> Derivation::slack_of(const Literal& literal) {
  using enum logic::Kind;
  const Term formula = literal.formula;
  if (formula->kind != at_most && formula->kind != below) return std::nullopt;
  const Form slack = form_of(formula[1]) - form_of(formula[0]) - (formula->kind == below ? 1 : 0);
  if (slack.degree() > 1) return std::nullopt;
  return literal.is_true ? slack : -slack - 1;
}

void Derivation::take_comparison(const Literal& literal) {
  constexpr int farthest_place = 64;
  const Term formula = literal.formula;
  const std::optional<Form> slack = slack_of(literal);
  if (slack) scope_.bounds.emplace_back(*slack, literal);
  Form form = slack ? -*slack : form_of(formula[0]) - form_of(formula[1]);
  std::vector<Literal> givens{literal};
  // An exponent compares with a number as the sum of its neighbours does with the sum of that number's.
  for (const auto& [constant, growth] : growths_) {
    const Track track = track_of(constant, constant);
    const Number factor = form.coefficient({track});
    const std::optional<Number> rest = (form - Form::term({track}, factor)).constant();
    if (abs(factor) != 1 || !rest) continue;
    const Number place = -*rest * factor * growth.stride;
    if (place < 0 || place > farthest_place) continue;
    const auto value_at = [&](const Number& n) { return *logic::known_value(*growth.first->symbol, {&n, 1}); };
    const Term at = growth.first[0], there = pool_.number(place);
    const Term sum = plus(growth.first, growth.second), sum_there = pool_.number(value_at(place) + value_at(place + 1));
    const auto alike = [](logic::Kind kind, const Terms& places, const Terms& sums) {
      return exactly(logic::Kind::implies, {exactly(kind, places), exactly(kind, sums)});
    };
    constexpr logic::Kind both = logic::Kind::both, below = logic::Kind::below, equal = logic::Kind::equal;
    givens.push_back({exactly(both, {alike(below, {at, there}, {sum, sum_there}),
                                     exactly(both, {alike(equal, {at, there}, {sum, sum_there}),
                                                    alike(below, {there, at}, {sum_there, sum})})}),
                      true,
                      fmt::format("({}.place {} {} ⟨Recurrences.at_most rfl, rfl⟩ {} {})", growth.law, place.str(),
                                  sum_there->value.str(), printer_.text(at, atom), *proof_of_signs(natural({at})[0]))});
    form = (form_of(sum) - sum_there->value) * factor;
    break;
  }
  take_linear(form, slack ? Comparison::at_most : literal.is_true ? Comparison::zero : Comparison::nonzero, givens);
}

void Derivation::take_member(const Literal& literal) {
  const Term formula = literal.formula;
  if (formula->symbol->kind == logic::Symbol::Kind::primes) throw Unexportable("the primes have no automaton");
  std::vector<std::string> signs;
  for (const Term argument : formula->args) {
    const Term sign = natural({argument})[0];
    const std::optional<std::string> proof = proof_of_signs(sign);
    if (!proof) {
      const Term guarded =
          exactly(logic::Kind::implies, {sign, literal.is_true ? formula : exactly(logic::Kind::negation, {formula})});
      return take_law(guarded, "fun _ => " + literal.proof);
    }
    signs.push_back(*proof);
  }
  if (formula->symbol->kind != logic::Symbol::Kind::declared) {
    const Relation& relation = digit_relation(*formula->symbol);
    std::string same = "(" + relation.lemma;
    for (const Term argument : formula->args) same += " " + printer_.text(argument, atom);
    same += fmt::format(" {})", fmt::join(signs, " "));
    return take({pool_.apply(relation.symbol, formula->args), literal.is_true,
                 fmt::format(fmt::runtime(literal.is_true ? "({}.1 {})" : "(mt {}.2 {})"), same, literal.proof)});
  }
  const Automaton& own = relation_of(*formula->symbol).set;
  Reading reading{checks_.table(own).machine, {}};
  for (std::size_t i = 0; const Term argument : formula->args) {
    const Form form = form_of(argument);
    const Track track = reading.tracks.emplace_back(track_of(argument, argument));
    if (form != Form::variable(track) && argument->kind != logic::Kind::number)
      take_linear(Form::variable(track) - form, Comparison::zero, {{natural({argument})[0], true, signs[i]}});
    take_laws(Form::variable(track));
    ++i;
  }
  const std::string name = fresh('h');
  block_.lines += fmt::format("have {} : {}{} := {}\n", name, literal.is_true ? "" : "¬ ", has(reading), literal.proof);
  const Automaton set = algebra_.renamed(own, reading.tracks);
  add(literal.is_true
          ? widened(reading, name, set)
          : widened(Checks::flipped(reading),
                    fmt::format("(Automata.flipped {} {} rfl {})", name, reading.tracks.size(), by_computing),
                    algebra_.negation(set)));
}

void Derivation::take_laws(const Form& form) {
  for (const auto& [monomial, factor] : form.terms()) {
    if (monomial.empty() || scope_.kept.contains(monomial[0])) continue;
    const Term term = meanings_[monomial[0]].source;
    if (!block_.with_law.insert(term).second) continue;
    const std::size_t waiting = block_.waiting.size();
    take_law_of(term);
    // What later blocks find out about it must be joined to that.
    const bool has_no_law = term->kind == logic::Kind::apply && term->symbol->kind == logic::Symbol::Kind::game &&
                            !graphs_.contains(term->symbol);
    for (Track track = 0; (has_no_law || block_.waiting.size() > waiting) && track < meanings_.size(); ++track) {
      if (meanings_[track].source == term) scope_.kept.insert(track);
    }
  }
}

void Derivation::take_law_of(Term term) {
  using enum logic::Kind;
  const auto text = [&](Term part) { return printer_.text(part, atom); };
  if (term->kind == number) {
    const Term half = pool_.number(floor_div(term->value, 2));
    const Form own = Form::variable(track_of(term, term));
    return take_linear(term->value <= largest_constant
                           ? own - term->value
                           : own - Form::term({track_of(half, half)}, 2) - mod(term->value, 2),
                       Comparison::zero, {});
  }
  if (term->kind == quotient && divides_by_number(term)) {
    const Form rest = form_of(term[0]) - form_of(term) * term[1]->value;
    take_linear(-rest, Comparison::at_most, {});
    return take_linear(rest + 1 - term[1]->value, Comparison::at_most, {});
  }
  if (is_transparent(term) || term->kind == constant) return;
  if (term->kind == choice) {
    const auto in_case = [&](Term test, Term value) { return exactly(implies, {test, exactly(equal, {term, value})}); };
    return take_law(exactly(both, {in_case(term[0], term[1]), in_case(exactly(negation, {term[0]}), term[2])}),
                    fmt::format("if_rule {} {} {}", text(term[0]), "(" + text(term[1]) + " : Int)", text(term[2])));
  }
  if (term->kind == least) {
    const Terms& y = term->bound;
    const Term is_none = exactly(forall, y, exactly(negation, {term[0]}));
    return take_law(exactly(both, {exactly(either, {substituted(term[0], y, {&term, 1}), is_none}),
                                   exactly(forall, y, exactly(implies, {term[0], exactly(at_most, {term, y[0]})}))}),
                    "Induction.least_rule " + printer_.function(y, term[0]));
  }
  if (is_growing(term)) return take_growth(term);
  const auto is_of = [&](logic::Symbol::Kind kind) { return term->kind == apply && term->symbol->kind == kind; };
  if (is_of(logic::Symbol::Kind::floor_sqrt)) return take_root(term);
  if (is_of(logic::Symbol::Kind::bit_xor)) {
    const Relation& sum = digit_relation(*term->symbol);
    return take_law(exactly(implies, {natural(term->args), pool_.apply(sum.symbol, {term[0], term[1], term})}),
                    fmt::format("fun h => {} _ _ h.1 h.2.1", sum.lemma));
  }
  if (!is_of(logic::Symbol::Kind::game)) {
    if (obstacle_.empty()) obstacle_ = fmt::format("Lean has no automaton for '{:.120}'", text_of(term));
    return;
  }
  std::vector<std::string> position;
  for (const Term each : term->args) position.push_back(text(each));
  for (auto [entry, end] = graphs_.equal_range(term->symbol); entry != end; ++entry) {
    const auto [game, graph] = entry->second;
    take_law(known(*graph, *game, term->args), fmt::format("{} [{}]", graph->lemma, fmt::join(position, ", ")));
  }
}

/// The radicand must be a multiple of the square of a linear form with no negative part.
void Derivation::take_root(Term term) {
  const Form radicand = form_of(term[0]);
  const Number a = algebra_.numeration().a;
  const auto declined = [&] { return Unexportable(fmt::format("Lean has no automaton for '{:.120}'", text_of(term))); };
  if (radicand.degree() != 2) throw declined();
  const Track last = radicand.terms().rbegin()->first[0];
  const Number leading = radicand.coefficient({last, last});
  if (leading <= 0) throw declined();
  const Form base = (radicand.cofactor(last) + Form::term({last}, leading)).primitive();
  const Number square = leading / nimprove::power(base.coefficient({last}), 2);
  const std::optional<Number> ratio = automata::rational_root(square / (a * a + 4));
  if (!ratio || !algebra_.numeration().is_ostrowski || base * base * square != radicand || !has_no_negative_part(base))
    throw declined();
  Term n = pool_.number(base.coefficient({}) * ratio->numerator());
  for (const auto& [monomial, factor] : base.terms()) {
    if (!monomial.empty()) n = n + factor * ratio->numerator() * meanings_[monomial[0]].value;
  }
  const Number q = ratio->denominator();
  const std::string is_square = lemma_on_numbers({}, {term[0], n}, [&](const Terms& own) {
    return std::pair(fmt::format("({0} : Int) * {0} * {1} = ({2} * {2} + 4) * ({3} * {3})", q.str(),
                                 printer_.text(own[0], atom), a.str(), printer_.text(own[1], atom)),
                     "by grind");
  });
  const std::optional<std::string> sign = proof_of_signs(natural({n})[0]);
  if (!sign) throw declined();
  const Relation& below = below_relation();
  const Term low = plus(times(q, term), times(a, n));
  const auto is_below = [&](Term m) { return pool_.apply(below.symbol, {m, times(2, n)}); };
  take_law(exactly(logic::Kind::both,
                   {is_below(low), exactly(logic::Kind::negation, {is_below(plus(low, pool_.number(q)))})}),
           fmt::format("{} {} {} {} (Recurrences.at_most rfl) {} {}", below.lemma, q.str(),
                       printer_.text(term[0], atom), printer_.text(n, atom), is_square, *sign));
}

void Derivation::take_growth(Term term) {
  constexpr int farthest = 16;
  for (const auto& [constant, growth] : growths_) {
    const Term at = growth.first[0];
    const std::optional<Number> distance = (form_of(term[0]) - form_of(at)).constant();
    const logic::Symbol& sequence = *growth.first->symbol;
    if (!distance || *distance < 0 || *distance > farthest || term->symbol->kind != sequence.kind ||
        term->symbol->base != sequence.base)
      continue;
    const auto [u, v] = factors(sequence, *distance);
    const std::string fits = lemma_on_numbers({}, {at, term[0]}, [&](const Terms& own) {
      return std::pair(
          fmt::format("0 ≤ {0} ∧ {1} = {0} + {2}", printer_.text(own[0]), printer_.text(own[1]), distance->str()),
          "by omega");
    });
    return take_law(exactly(logic::Kind::equal, {term, plus(times(u, growth.first), times(v, growth.second))}),
                    fmt::format("{}.ahead {} {} {} rfl _ _ {}", growth.law, distance->str(), u.str(), v.str(), fits));
  }
  if (obstacle_.empty()) obstacle_ = fmt::format("Lean has no automaton for '{:.120}'", text_of(term));
}

void Derivation::find_growth(Term constant, Term body) {
  constexpr int longest_stride = 16;
  logic::visit(body, [&](Term part) {
    if (!is_growing(part) || !part->is_ground() || growths_.contains(constant)) return !part->is_plain;
    const Number stride = form_of(part[0]).coefficient({track_of(constant, constant)});
    if (stride < 1 || stride > longest_stride) return true;
    const logic::Symbol& sequence = *part->symbol;
    const std::string law =
        sequence.kind == logic::Symbol::Kind::power
            ? fmt::format("(Recurrences.powers {} (Nat.le_of_ble_eq_true rfl))", sequence.base.str())
            : "Recurrences.fibonacci_numbers";
    const Term at = times(stride, constant);
    growths_[constant] = {law, stride, pool_.apply(sequence, {at}), pool_.apply(sequence, {plus(at, pool_.number(1))}),
                          &neighbour_relation(sequence, law, stride).symbol};
    return false;
  });
}

}  // namespace nimprove::lean
