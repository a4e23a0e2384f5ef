// Takes connectives and quantifiers apart.
#include <fmt/format.h>

#include "verify/export/lean/automata/derivation.hpp"

namespace nimprove::lean {

std::pair<Derivation::Fact, std::string> Derivation::in_block(const std::function<void()>& work) {
  const std::set<Track> kept = scope_.kept;
  const Restored outer_scope(scope_, scope_);
  const Restored outer_block(block_, {});
  work();
  const auto is_empty = [](const Fact& fact) { return fact.set.is_empty(); };
  for (; !block_.waiting.empty() && std::ranges::none_of(block_.facts, is_empty); block_.waiting.pop_front()) {
    const Literal next = block_.waiting.front();
    next.formula->is_quantifier() ? add(for_all(next)) : split(next);
  }
  Fact fact = projected(kept);
  return {std::move(fact), std::move(block_.lines)};
}

std::optional<std::pair<Derivation::Literal, Derivation::Literal>> Derivation::conjuncts_of(const Literal& literal) {
  using enum logic::Kind;
  const logic::Kind kind = literal.formula->kind;
  if (literal.is_true ? kind != both : kind != either && kind != implies) return std::nullopt;
  const Literal first{literal.formula[0], kind != either, fresh('h')};
  const Literal second{literal.formula[1], kind == both, fresh('h')};
  const char* lemma = kind == both ? "id" : kind == either ? "Automata.of_not_or" : "Automata.of_not_implies";
  block_.lines += fmt::format("obtain ⟨{}, {}⟩ := {} {}\n", first.proof, second.proof, lemma, literal.proof);
  return std::pair(first, second);
}

/// The body of a quantifier at a new constant, in the place of its first variable.
logic::Term Derivation::instance_of(Term quantifier, Term& constant) {
  const Terms& variables = quantifier->bound;
  constant = pool_.constant(variables[0]->name);
  const Term rest = exactly(quantifier->kind, Terms(variables.begin() + 1, variables.end()), quantifier[0]);
  const Term body = substituted(rest, {variables.data(), 1}, {&constant, 1});
  find_growth(constant, body);
  return body;
}

void Derivation::introduce(Term constant) {
  const auto growth = growths_.find(constant);
  if (growth == growths_.end()) return void(scope_.kept.insert(track_of(constant, constant)));
  const Growth& own = growth->second;
  for (const Term each : {own.first, own.second}) scope_.kept.insert(track_of(each, each));
  take_law(pool_.apply(*own.neighbours, {own.first, own.second}),
           fmt::format("{}.1 {} {}", relation_of(*own.neighbours).lemma, printer_.text(constant),
                       sign_of(printer_, constant)));
}

void Derivation::take_law(Term formula, const std::string& proof) {
  const std::string name = fresh('h');
  block_.lines += fmt::format("have {} : {} := {}\n", name, printer_.text(formula), proof);
  take({formula, true, name});
}

void Derivation::take(const Literal& literal) {
  using enum logic::Kind;
  const auto& [formula, is_true, proof] = literal;
  if (formula->kind == negation)
    return take({formula[0], !is_true, is_true ? proof : "(Automata.of_not_not " + proof + ")"});
  if (formula.is(is_true)) return;
  if (formula.is(!is_true))
    return take_law(exactly(at_most, {pool_.number(1), pool_.number(0)}),
                    (is_true ? "False.elim " : "absurd trivial ") + proof);
  if (formula->kind == holds) return take_member(literal);
  if (formula->kind < holds) return take_comparison(literal);
  if (const auto parts = conjuncts_of(literal)) {
    take(parts->first);
    return take(parts->second);
  }
  if (formula->kind == (is_true ? exists : forall)) {
    Term constant;
    const Literal body{instance_of(formula, constant), is_true, fresh('h')};
    block_.lines += fmt::format("obtain ⟨{}, {}, {}⟩ := {} {}\n", printer_.text(constant), sign_of(printer_, constant),
                                body.proof, is_true ? "id" : "Automata.of_not_all", proof);
    introduce(constant);
    return take(body);
  }
  if (const auto signs = formula->kind == implies ? proof_of_signs(formula[0]) : std::nullopt)
    return take({formula[1], true, fmt::format("({} {})", proof, *signs)});
  block_.waiting.push_back(literal);
}

/// Keeps only what shows that some term is not negative.
void Derivation::take_bounds(const Literal& literal) {
  if (literal.formula->kind == logic::Kind::negation && literal.is_true)
    return take_bounds({literal.formula[0], false, literal.proof});
  if (const auto parts = conjuncts_of(literal)) {
    take_bounds(parts->first);
    take_bounds(parts->second);
  } else if (const std::optional<Form> slack = slack_of(literal)) {
    scope_.bounds.emplace_back(*slack, literal);
  }
}

void Derivation::split(const Literal& literal) {
  using enum logic::Kind;
  const Term formula = literal.formula;
  const bool is_iff = formula->kind == iff;
  // The left side is this in the first case, and the opposite in the second.
  const bool left = is_iff || formula->kind == either;
  const char* lemma = is_iff            ? (literal.is_true ? "of_iff" : "of_not_iff")
                      : left            ? "of_or"
                      : literal.is_true ? "of_implies"
                                        : "of_not_and";
  const std::string p = fresh('h'), q = fresh('h');
  const auto first = in_block([&] {
    take({formula[0], left, p});
    if (is_iff) take({formula[1], literal.is_true, q});
  });
  const auto second = in_block([&] {
    is_iff ? take({formula[0], false, p}) : take_bounds({formula[0], !left, p});
    take({formula[1], literal.is_true != is_iff, q});
  });
  const Automaton set = algebra_.either(first.first.set, second.first.set);
  if (set == algebra_.everything(set.tracks)) return;
  const std::string name = fresh('f');
  std::string lines = fmt::format("rcases Automata.{} {} with {} | ⟨{}, {}⟩\n", lemma, literal.proof,
                                  is_iff ? fmt::format("⟨{}, {}⟩", p, q) : p, p, q);
  for (const auto& [fact, own] : {first, second})
    lines += bullet(own + "exact " + widened(checks_.table(fact.set), fact.proof, set).proof + "\n");
  block_.lines += fmt::format("have {} : {} := by\n{}", name, has(checks_.table(set)), indented(lines));
  block_.facts.push_back({set, name});
}

/// What the facts of `work` come to, if they hold whatever the constant is.
Derivation::Fact Derivation::for_every(Term constant, const std::function<void()>& work) {
  const Restored outer(scope_, scope_);
  introduce(constant);
  const Track track = track_of(constant, constant);
  const auto [fact, lines] = in_block(work);
  const Fact body = widened(checks_.table(fact.set), fact.proof, algebra_.both(fact.set, algebra_.everything({track})));
  const Automaton exceptions = algebra_.exists(track, algebra_.negation(body.set));
  const std::string name = fresh('f');
  const Reading reading = checks_.table(body.set);
  block_.lines +=
      fmt::format("have {0} : ∀ {1} ≥ (0 : Int), {2} := by\n  intro {1} {3}\n{4}  exact {5}\n", name,
                  printer_.text(constant), has(reading), sign_of(printer_, constant), indented(lines), body.proof);
  return widened(Checks::flipped(checks_.table(exceptions)),
                 fmt::format("({} {})", checks_.for_all(reading, track, exceptions), name),
                 algebra_.negation(exceptions));
}

Derivation::Fact Derivation::for_all(const Literal& literal) {
  Term constant;
  const Term body = instance_of(literal.formula, constant);
  const auto take_instance = [&] {
    const Literal instance{body, literal.is_true, fresh('h')};
    block_.lines +=
        fmt::format("have {} := {}{} {} {}\n", instance.proof, literal.is_true ? "" : "Automata.of_not_some ",
                    literal.proof, printer_.text(constant), sign_of(printer_, constant));
    take(instance);
  };
  if (!growths_.contains(constant)) return for_every(constant, take_instance);
  // It is then about all x and y that are neighbours.
  const Growth growth = growths_.at(constant);
  const Relation& neighbours = relation_of(*growth.neighbours);
  const Tracks own{track_of(growth.first, growth.first), track_of(growth.second, growth.second)};
  const Term x = pool_.constant("x"), y = pool_.constant("y");
  const Tracks any{track_of(x, x), track_of(y, y)};
  const auto [fact, lines] = [&] {
    const Restored outer(scope_, scope_);
    scope_.kept.insert(own.begin(), own.end());
    return in_block([&] {
      introduce(constant);
      take_instance();
    });
  }();
  // The last two tracks of both sets are the neighbours.
  const Automaton at_own = algebra_.either(fact.set, algebra_.negation(algebra_.renamed(neighbours.set, own)));
  Automaton at_any = at_own;
  std::ranges::copy(any, at_any.tracks.end() - 2);
  NIMPROVE_ASSERT(std::equal(own.begin(), own.end(), at_own.tracks.end() - 2), "the newest tracks are last");
  const std::string name = fresh('f');
  const std::string pair = printer_.text(x) + " " + printer_.text(y);
  const Fact elsewhere = widened(Checks::flipped({checks_.table(neighbours.set).machine, any}),
                                 fmt::format("(Automata.flipped (xs := [{}, {}]) apart 2 rfl {})", printer_.text(x),
                                             printer_.text(y), by_computing),
                                 at_any);
  block_.lines += fmt::format(
      "have {} := {}.2 (fun {} => {})\n  (by\n{})\n  (fun {} apart => {})\n", name, neighbours.lemma, pair,
      has(checks_.table(at_any)),
      indented(indented(fmt::format("intro {0} {1}\n{2}exact {3}", printer_.text(constant), sign_of(printer_, constant),
                                    lines, widened(checks_.table(fact.set), fact.proof, at_own).proof))),
      pair, elsewhere.proof);
  return for_every(x, [&] {
    add(for_every(y, [&] {
      add({at_any, fmt::format("({} _ {} _ {})", name, sign_of(printer_, x), sign_of(printer_, y))});
    }));
  });
}

}  // namespace nimprove::lean
