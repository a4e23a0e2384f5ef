// Lowers games to their rules, and what a statement asks of them.
#include "verify/engines/induction/lowering/lowering.hpp"
#include "verify/lang/rules.hpp"

namespace nimprove::induction {
namespace {

solver::Convention convention_of(const Expr& game) {
  return solver::match(
      game.ruleset, [](const solver::Seeded&) { return solver::Convention::normal; },
      [](const auto& rules) { return rules.convention; });
}

/// The name that the file has for the game's nim-values.
std::string name_of_values(const Expr& written) {
  return written.op == Op::named && written.text != "game" ? written.text + ".g" : "g";
}

}  // namespace

void Lowering::add_rules(Game& made, const Expr& game, const Expr& options, const Scope& outer) {
  const auto inside = [&] { add_rules(made, game, options.arg(1), outer); };
  if (options.op == Op::only_if) return given(formula(options.arg(0)), inside);
  if (options.op == Op::for_each)
    return each(options.arg(0), options.text, [&](Term value) { with(options, value, inside); });
  if (options.op == Op::several) {
    for (const Expr* rule : options.args) add_rules(made, game, *rule, outer);
    return;
  }
  NIMPROVE_ASSERT(options.op == Op::option, "rules end in options");
  if (made.is_misere && options.args.size() != 1)
    throw OutsideFragment(options, "in misère play, the value of a sum does not follow from those of its parts");
  auto [variables, guard] = entered_since(outer);
  std::vector<Terms> parts;
  for (const Expr* part : options.args) {
    Terms& coordinates = parts.emplace_back();
    Term is_natural = pool.truth(true);
    for (const Expr* coordinate : part->args)
      is_natural = is_natural & at_least(coordinates.emplace_back(integer(*coordinate)), 0);
    guard = guard & is_natural & given(is_natural, [&] { return is_position(game, coordinates); });
  }
  if (!guard.is(false)) made.rules.push_back({std::move(variables), guard, std::move(parts)});
}

void Lowering::add_subtractions(Game& made, const Expr& game) {
  constexpr int longest_seed = 64;
  const Term depth = game.args.size() > 1 ? length(game.arg(1)) : pool.number(0);
  if (depth->kind != Kind::number || depth->value > longest_seed)
    throw OutsideFragment(game.arg(1), "induction takes a seed only if it is short");
  const Expr& moves = game.arg(0);
  require(
      in_branches(Kind::exists, [&](const Visitor& add) { each(moves, "s", [&](Term) { add(pool.truth(true)); }); }));
  with_variable("x", [&](Term x) {
    made.position = {x};
    const Scope outer = scope_;
    const auto add = [&](Term move) {
      const auto [variables, guard] = entered_since(outer);
      made.rules.push_back({variables, guard & at_most(move, x), {{x - move}}});
      if (boundary_of(convention_of(game)).moves_pass_zero)
        made.rules.push_back({variables, guard & at_least(x, 1) & below(x, move), {{pool.number(0)}}});
      for (int place = 0; place < depth->value; ++place)
        made.rules.push_back(
            {variables, guard & equal(x + depth, move + place), {}, letter(game.arg(1), pool.number(place))});
    };
    each(moves, "s", add, Members::of_moves);
  });
}

const Game& Lowering::game(const Expr& written) {
  constexpr std::size_t most_rules = 200;
  const Expr& e = lang::meaning(written);
  if (const auto known = lowered_games_.find(&e); known != lowered_games_.end()) return *known->second;
  if (!e.closed() || e.op == Op::condition)
    throw OutsideFragment(e, "induction takes a game only if it depends on the parameters alone, without an 'if'");
  const Restored apart(scope_, {});
  Game made{{}, pool.truth(true), {}};
  switch (convention_of(e)) {
    case solver::Convention::misere: made.is_misere = true; break;
    case solver::Convention::normal:
    case solver::Convention::sink: break;
  }
  if (e.op == Op::game) {
    add_subtractions(made, e);
  } else {
    const lang::Rules rules(e);
    for (const Expr* coordinate : rules.coordinates)
      scope_.values[coordinate->index] =
          made.position.emplace_back(pool.variable(coordinate->text, made.position.size()));
    scope_.variables = made.position;
    scope_.guards = {made.is_position = formula(*rules.is_position)};
    add_rules(made, e, *rules.options, Scope(scope_));
  }
  if (made.rules.size() > most_rules) throw OutsideFragment(e, "it has too many rules");
  const auto same = std::ranges::find_if(games, [&](const Game& other) {
    return other.position == made.position && other.is_position == made.is_position && other.rules == made.rules &&
           other.is_misere == made.is_misere;
  });
  made.values.name = name_of_values(written);
  made.written = &written;
  const Game& kept = same != games.end() ? *same : games.emplace_back(std::move(made));
  needs_.emplace_back(&kept);
  return *(lowered_games_[&e] = &kept);
}

std::pair<const Game*, Lowered> Lowering::lower_game(const Expr& written) {
  const Game* found = nullptr;
  Lowered lowered = arithmetic::within_limits(written, [&] {
    return with_needs(std::nullopt, [&] {
      found = &game(written);
      return pool.truth(true);
    });
  });
  return {found, std::move(lowered)};
}

/// For natural coordinates.
Term Lowering::is_position(const Expr& game, const Terms& coordinates) {
  if (lang::meaning(game).op != Op::rules) return pool.truth(true);
  const lang::Rules rules(lang::meaning(game));
  const Restored outer(scope_, scope_);
  for (std::size_t i = 0; i < coordinates.size(); ++i) scope_.values[rules.coordinates.at(i)->index] = coordinates[i];
  return formula(*rules.is_position);
}

Term Lowering::nim_value(const Expr& written, Terms coordinates) {
  const Game& own = game(written);
  NIMPROVE_ASSERT(coordinates.size() == own.position.size(), "a position has the length of the game's");
  for (Term& x : coordinates) {
    if (boundary_of(convention_of(lang::meaning(written))).moves_pass_zero)
      x = choice(at_least(x, 0), x, pool.number(0));
    require(at_least(x, 0));
  }
  require(is_position(written, coordinates));
  return own.at(std::move(coordinates));
}

/// For natural coordinates.
Term Lowering::has_outcome(const Expr& written, const Terms& coordinates, bool is_cold) {
  const Game& own = game(written);
  NIMPROVE_ASSERT(coordinates.size() == own.position.size(), "a position has the length of the game's");
  const Term is_zero = equal(own.at(coordinates), 0);
  return is_position(written, coordinates) & (is_cold ? is_zero : ~is_zero);
}

Term Lowering::least_period(const Expr& e) {
  const bool of_outcomes = e.op == Op::outcome_period || e.op == Op::outcome_preperiod;
  const auto known = periods.find({&game(e.arg(0)), of_outcomes ? solver::ValueKind::outcome : solver::ValueKind::nim});
  if (known == periods.end()) throw OutsideFragment(e, "induction has proved no table of this game's values");
  const auto [preperiod, period, saltus] = known->second;
  return pool.number(e.op == Op::saltus                                 ? saltus
                     : e.op == Op::period || e.op == Op::outcome_period ? period
                                                                        : preperiod);
}

}  // namespace nimprove::induction
