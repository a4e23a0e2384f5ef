// The automata that stand for something other than a linear form. Each is shown to be right by a formula that it obeys:
// the mex rule for a game, and otherwise a recurrence from prelude/automata/recurrences.lean.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "verify/engines/induction/laws.hpp"
#include "verify/export/lean/automata/derivation.hpp"

namespace nimprove::lean {
namespace {

/// A term whose operators simplify nothing, so that it reads as the hypothesis of a lemma does.
struct Spelt {
  Spelt(logic::Term own) : term(own) {}          // NOLINT(google-explicit-constructor)
  operator logic::Term() const { return term; }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] Spelt with(logic::Kind kind, Spelt other) const { return exactly(kind, {term, other.term}); }
  [[nodiscard]] Spelt number(const Number& value) const { return term->pool->number(value); }

  Spelt operator+(Spelt other) const { return with(logic::Kind::add, other); }
  Spelt operator-(Spelt other) const { return with(logic::Kind::subtract, other); }
  Spelt operator*(Spelt other) const { return with(logic::Kind::multiply, other); }
  Spelt operator/(int divisor) const { return with(logic::Kind::quotient, number(divisor)); }
  Spelt operator%(int divisor) const { return with(logic::Kind::remainder, number(divisor)); }
  Spelt operator<(Spelt other) const { return with(logic::Kind::below, other); }
  Spelt operator<=(Spelt other) const { return with(logic::Kind::at_most, other); }
  Spelt operator!() const { return exactly(logic::Kind::negation, {term}); }
  [[nodiscard]] Spelt is(Spelt other) const { return with(logic::Kind::equal, other); }

  logic::Term term;
};

/// Joined from the right, as Lean reads them.
Spelt chained(logic::Kind connective, std::initializer_list<Spelt> parts) {
  Spelt whole = *std::rbegin(parts);
  for (auto part = std::rbegin(parts) + 1; part != std::rend(parts); ++part) whole = part->with(connective, whole);
  return whole;
}
Spelt all_of(std::initializer_list<Spelt> parts) { return chained(logic::Kind::both, parts); }
Spelt one_of(std::initializer_list<Spelt> parts) { return chained(logic::Kind::either, parts); }
Spelt leads_to(std::initializer_list<Spelt> parts) { return chained(logic::Kind::implies, parts); }

/// Above those of any game's rules.
logic::Term own_variable(logic::Pool& pool, std::size_t index) {
  constexpr std::size_t first_level = 1000;
  return pool.variable("n", first_level + index);
}

const logic::Symbol fibonacci_symbol{logic::Symbol::Kind::fibonacci, "fibonacci"};

}  // namespace

Derivation::Relation& Derivation::declare(Automaton set, std::size_t arity) {
  Tracks tracks(arity);
  std::iota(tracks.begin(), tracks.end(), 0);
  set = algebra_.both(set, algebra_.everything(tracks));
  const std::string body = checks_.has(checks_.table(set), [](Track track) { return fmt::format("x{}", track); });
  const std::string data = fmt::format("def {} (x{} : Int) : Prop := {}\n", own_name, fmt::join(tracks, " x"), body);
  const std::string& name = context_.share(data, "relation", context_.named_in(body)).name;
  return relations_.emplace_back(Relation{{logic::Symbol::Kind::declared, name}, std::move(set)});
}

const Derivation::Relation& Derivation::relation_of(const logic::Symbol& symbol) const {
  return *std::ranges::find(relations_, &symbol, [](const Relation& each) { return &each.symbol; });
}

/// `meaning` is a formula that the prover's own compiler can read. `lemma` gives a term for Lean.
Derivation::Relation& Derivation::relation_for(const std::string& key, std::size_t arity,
                                               const std::function<Term(const Terms&)>& meaning,
                                               const std::function<std::string(const Relation&, const Terms&)>& lemma) {
  if (by_key_.contains(key)) return *by_key_.at(key);
  automata::Compiler compiler(algebra_.numeration(), context_.budget);
  Terms variables;
  for (Track track = 0; track < arity; ++track)
    compiler.meanings[variables.emplace_back(own_variable(pool_, track))] = Form::variable(track);
  Relation& made = declare(compiler.truth(meaning(variables)).sure, arity);
  made.lemma = "(" + lemma(made, variables) + ")";
  return *(by_key_[key] = &made);
}

const Derivation::Relation& Derivation::digit_relation(const logic::Symbol& symbol) {
  using enum logic::Symbol::Kind;
  const auto meaning = [&](const Terms& v) {
    return symbol.kind == bit_xor ? equal(pool_.apply(symbol, {v[0], v[1]}), v[2]) : pool_.apply(symbol, v);
  };
  const auto lemma = [&](const Relation& own, const Terms& v) {
    const auto has = [&](const Terms& tuple) { return Spelt(pool_.apply(own.symbol, tuple)); };
    const auto n = [&](int value) { return Spelt(pool_.number(value)); };
    const auto always = [&](Term formula) { return prove(exactly(logic::Kind::forall, v, formula)).name; };
    const auto by = [&](std::string_view name, Spelt right) {
      return fmt::format("Recurrences.{} (R := {}) {}", name, own.symbol.name,
                         always(has(v).with(logic::Kind::iff, right)));
    };
    const Spelt m = v.front(), x = v.back();
    if (symbol.kind == moser_de_bruijn)
      return by("moser_de_bruijn", one_of({x.is(n(1)), all_of({n(4) <= x, x % 4 < n(2), has({x / 4})})}));
    if (symbol.kind == bits) {
      return by("bits", one_of({all_of({m.is(n(1)), (x % 2).is(n(1))}),
                                all_of({n(2) <= m, (m % 2).is(n(0)), has({m / 2, x / 2})})}));
    }
    if (symbol.kind == zeckendorf) {
      const Spelt k = own_variable(pool_, 2);
      const Spelt first = pool_.apply(fibonacci_symbol, {k + n(2)}), next = pool_.apply(fibonacci_symbol, {k + n(3)});
      return by("zeckendorf", exactly(logic::Kind::exists, {k},
                                      all_of({first <= x, x < next, one_of({m.is(first), has({m, x - first})})})));
    }
    const Spelt y = v[1];
    const std::string zero = prove(has({n(0), n(0), n(0)})).name;
    return fmt::format("Recurrences.nim_sum (R := {}) {} {}", own.symbol.name, zero,
                       always(leads_to({((m + y + x) % 2).is(n(0)), has({m / 2, y / 2, x / 2}), has(v)})));
  };
  return relation_for(symbol.name, symbol.kind == bit_xor ? 3 : symbol.kind == moser_de_bruijn ? 1 : 2, meaning, lemma);
}

const Derivation::Relation& Derivation::below_relation() {
  const Spelt a = pool_.number(algebra_.numeration().a);
  const auto meaning = [&](const Terms& v) {
    const Spelt m = v[0], n = v[1];
    return m * m <= a * n * m + n * n;
  };
  return relation_for("below", 2, meaning, [&](const Relation& own, const Terms& v) {
    const Spelt m = v[0], n = v[1];
    const Spelt step = one_of({m <= a * n, !Spelt(pool_.apply(own.symbol, {n, m - a * n}))});
    return fmt::format(
        "Recurrences.root {} (Recurrences.at_most rfl) (R := {}) {}", algebra_.numeration().a, own.symbol.name,
        prove(exactly(logic::Kind::forall, v, exactly(logic::Kind::iff, {pool_.apply(own.symbol, v), step}))).name);
  });
}

/// Of f(n) and f(n + 1), in f(n + distance).
std::pair<Number, Number> Derivation::factors(const logic::Symbol& sequence, const Number& distance) {
  const bool is_power = sequence.kind == logic::Symbol::Kind::power;
  std::pair<Number, Number> now(1, 0);
  for (Number i = 0; i < distance; i += 1)
    now = {is_power ? 0 : now.second, now.first + (is_power ? sequence.base : 1) * now.second};
  return now;
}

const Derivation::Relation& Derivation::neighbour_relation(const logic::Symbol& sequence, const std::string& law,
                                                           const Number& stride) {
  const auto n = [&](const Number& value) { return Spelt(pool_.number(value)); };
  const auto meaning = [&](const Terms& v) {
    const Spelt k = own_variable(pool_, 2);
    return exactly(logic::Kind::exists, {k},
                   equal(v[0], pool_.apply(sequence, {n(stride) * k})) &
                       equal(v[1], pool_.apply(sequence, {n(stride) * k + n(1)})));
  };
  return relation_for(law + stride.str(), 2, meaning, [&](const Relation& own, const Terms& v) {
    const auto has = [&](const Terms& tuple) { return Spelt(pool_.apply(own.symbol, tuple)); };
    const auto value_at = [&](const Number& place) { return *logic::known_value(sequence, {&place, 1}); };
    const auto [a, b] = factors(sequence, stride);
    const auto [c, d] = factors(sequence, stride + 1);
    const Spelt x = v[0], y = v[1], later_x = own_variable(pool_, 2), later_y = own_variable(pool_, 3);
    const Spelt next_x = n(a) * x + n(b) * y, next_y = n(c) * x + n(d) * y;
    const Term earlier = exactly(logic::Kind::exists, v,
                                 all_of({has(v), x + y < later_x + later_y, later_x.is(next_x), later_y.is(next_y)}));
    const Spelt is_first = all_of({later_x.is(n(value_at(0))), later_y.is(n(value_at(1)))});
    const std::string first = prove(has({n(value_at(0)), n(value_at(1))})).name;
    const std::string forth = prove(exactly(logic::Kind::forall, v, leads_to({has(v), has({next_x, next_y})}))).name;
    const std::string back = prove(exactly(logic::Kind::forall, {later_x, later_y},
                                           leads_to({has({later_x, later_y}), one_of({is_first, earlier})})))
                                 .name;
    return fmt::format("{}.neighbours {} {} {} {} {} {} {} (R := {}) ⟨rfl, rfl, rfl, rfl⟩ {} {} {}", law, stride.str(),
                       a.str(), b.str(), c.str(), d.str(), value_at(0).str(), value_at(1).str(), own.symbol.name, first,
                       forth, back);
  });
}

logic::Term Derivation::natural(const Terms& terms) {
  Spelt all = pool_.truth(true);
  for (auto each = terms.rbegin(); each != terms.rend(); ++each) all = all_of({all.number(0) <= *each, all});
  return all;
}

/// As `Graphs.Known` unfolds.
logic::Term Derivation::known(const Relation& graph, const logic::Game& game, const Terms& position) {
  Terms tuple = position;
  tuple.push_back(game.at(position));
  return leads_to({natural(position), pool_.apply(graph.symbol, tuple)});
}

void Derivation::prove_graph(const automata::Description& description) {
  const logic::Game& game = *description.game;
  const std::string& rules = printer_.game(game);
  const Spelt v = own_variable(pool_, 0);
  Term descends = options_precede(game, description.order, v);
  if (!description.order.empty()) descends = exactly(logic::Kind::exists, {v}, descends);
  std::string descent = prove(at_each_position(game, {}, descends)).name;
  if (!description.order.empty()) {
    std::string position;
    for (std::size_t i = 0; i < game.position.size(); ++i) position += fmt::format(" x{0} s{0}", i);
    descent = fmt::format("(fun{0} h => Exists.imp (fun _ => And.right) ({1}{0} h))", position, descent);
  }

  // The values of the game are now what is to be shown, so its other automata are no laws.
  auto others = graphs_;
  others.erase(&game.values);
  Relation& graph = declare(description.possible, game.position.size() + 1);
  const Spelt own = game.at(game.position);
  const auto known_parts = [&](const logic::Rule& rule) {
    return every_part(game, rule, [&](const Terms& part) { return known(graph, game, part); });
  };
  const Term differs = every_option(game, [&](const logic::Rule& rule) {
    return all_of({known_parts(rule), !Spelt(value_of(game, rule)).is(own)});
  });
  const Term reaches = some_option(game, [&](const logic::Rule& rule) {
    return all_of({known_parts(rule), Spelt(value_of(game, rule)).is(v)});
  });
  Spelt obeys = all_of({differs, exactly(logic::Kind::forall, {v}, leads_to({v < own, reaches}))});
  if (game.is_misere) {
    const Spelt can_move = some_option(game, [&](const logic::Rule&) { return pool_.truth(true); });
    obeys = one_of({all_of({own.is(own.number(1)), !can_move}), all_of({can_move, obeys})});
  }
  const Term step = leads_to({leads_to({game.is_position, obeys}), known(graph, game, game.position)[1]});
  const std::string by_step = [&] {
    const Restored outer(graphs_, std::move(others));
    return prove(exactly(logic::Kind::forall, game.position, step)).name;
  }();
  const std::string machine = checks_.table(graph.set).machine.text;
  const std::string statement = fmt::format("∀ p, Graphs.Known {} {} {} p", checks_.numeration, machine, rules);
  const std::string tactics = fmt::format("have ends := {}\nexact Graphs.by_mex _ _ _ ends {} {}\n",
                                          proof_of_ending(printer_, game, description.order, descent),
                                          proof_of_play(printer_, game, "ends"), by_step);
  graph.lemma = context_.add_closed(statement, tactics, {}, context_.named_in(statement + tactics), std::nullopt).name;
  graphs_.emplace(&game.values, std::pair(&game, &graph));
}

}  // namespace nimprove::lean
