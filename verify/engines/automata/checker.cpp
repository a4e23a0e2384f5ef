#include "verify/engines/automata/checker.hpp"

#include "solver/invariant.hpp"

namespace nimprove::automata {
namespace {

using lang::Op;

/// It is above the tracks of any game's rules.
Track track_of_parameter(std::size_t position) { return static_cast<Track>(Compiler::first_own_track / 2 + position); }

}  // namespace

Checker::Checker(Lowering& lowering, Numeration system, Budget& budget)
    : lowering_(lowering), compiler_(system, budget) {
  if (lowering.parameters.size() >= Compiler::first_own_track / 2) throw Declined("there are too many parameters");
  for (std::size_t i = 0; i < lowering.parameters.size(); ++i)
    compiler_.meanings[std::get<Term>(lowering.parameters[i])] = Form::variable(track_of_parameter(i));
}

const Moves& Checker::moves_of(const Game& game) { return moves_.try_emplace(&game, game, compiler_).first->second; }

bool Checker::take(const Game& game, const Region& region, const Automaton& table) {
  const Moves& moves = moves_of(game);
  const std::optional<Automaton> read = algebra().from_table(table);
  if (!read || !moves.is_closed(region)) return false;
  const Automaton inside = moves.inside(region);
  Automaton values = algebra().both(*read, inside);
  if (!moves.obey_the_mex_rule(values, region)) return false;
  // A position with no value in the region may have any value outside it.
  const bool is_whole = std::ranges::none_of(region, [](const auto& highest) { return highest.has_value(); });
  Automaton possible = algebra().either(
      values, algebra().without(algebra().negation(inside), algebra().exists(values.tracks.back(), values)));
  compiler_.graphs.emplace(&game.values, Compiler::Graph{is_whole ? values : possible, is_whole});
  descriptions_.push_back({&game, region, std::move(values), std::move(possible), moves.order()});
  return true;
}

/// An assumption has to be defined only where the others hold.
Automaton Checker::assumed(std::span<const Expr* const> constraints) {
  Automaton all = algebra().everything();
  std::vector<std::pair<Automaton, std::vector<induction::Need>>> partial;
  for (const Expr* constraint : constraints) {
    try {
      if (constraint->uses_game) continue;
      induction::Lowered lowered = lowering_.lower(*constraint);
      Automaton holds = compiler_.truth(lowered.formula).sure;
      if (lowered.needs.empty()) all = algebra().both(all, holds);
      if (!lowered.needs.empty()) partial.emplace_back(std::move(holds), std::move(lowered.needs));
    } catch (const induction::OutsideFragment&) {  // NOLINT(bugprone-empty-catch): the answer may not need it.
    } catch (const Declined&) {                    // NOLINT(bugprone-empty-catch)
    }
  }
  for (const auto& [holds, needs] : partial) {
    if (meets(needs, all)) all = algebra().both(all, holds);
  }
  return all;
}

bool Checker::meets(const std::vector<induction::Need>& needs, const Automaton& instances) {
  const auto is_always = [&](const Automaton& set) { return algebra().without(instances, set).is_empty(); };
  bool is_sure = true;
  for (const induction::Need& need : needs) {
    if (const Term* condition = std::get_if<Term>(&need)) {
      const Truth holds = compiler_.truth(*condition);
      if (!is_always(holds.possible())) throw Declined(*condition, "fails, so the statement may be undefined");
      is_sure = is_sure && is_always(holds.sure);
    } else {
      moves_of(*std::get<const Game*>(need));
    }
  }
  return is_sure;
}

std::optional<Answer> Checker::answer(std::span<const Expr* const> constraints, const Expr& statement) {
  const Automaton instances = assumed(constraints);
  const induction::Lowered lowered = lowering_.lower(statement);
  const bool is_defined = meets(lowered.needs, instances);
  const Truth holds = compiler_.truth(lowered.formula);
  if (!is_defined) return std::nullopt;
  Automaton rest = algebra().without(instances, holds.sure);
  if (rest.is_empty()) {
    rest = instances;
    for (const Expr* premise : lang::premises(statement))
      rest = algebra().both(rest, compiler_.truth(lowering_.lower(*premise).formula).sure);
    return Answer{std::nullopt, !rest.is_empty()};
  }
  const Restored outer(compiler_.meanings, compiler_.meanings);
  Refutation least;
  is_least_ = true;
  for (std::size_t i = 0; i < lowering_.parameters.size(); ++i) {
    const Term parameter = std::get<Term>(lowering_.parameters[i]);
    const Track track = track_of_parameter(i);
    Tracks others = rest.tracks;
    std::erase(others, track);
    const Automaton own = algebra().exists(others, {rest, algebra().everything({track})});
    const Number value = parameter->kind == Kind::number ? parameter->value : algebra().shortest_member(own)->front();
    rest = algebra().both(rest, compiler_.atoms.constant(track, value));
    compiler_.meanings[parameter] = least.instance.emplace_back(value);
  }
  if (!algebra().both(rest, holds.possible()).is_empty()) return std::nullopt;
  try {
    const std::optional<Point> point = first_failure(statement, {});
    NIMPROVE_ASSERT(point.has_value(), "a statement that is false fails somewhere");
    least.at = *point;
    least.is_least = is_least_;
  } catch (const Uncertain&) {
    return std::nullopt;
  }
  return Answer{std::move(least)};
}

bool Checker::is_true(const Expr& formula, const Lowering::Values& values) {
  const Truth holds = compiler_.truth(lowering_.lower_at(formula, values).formula);
  if (holds.sure.is_empty() != holds.possible().is_empty()) throw Uncertain();
  return !holds.sure.is_empty();
}

/// What follows a part that fails need not be, and evaluation from left to right does not get there.
bool Checker::is_defined(const Expr& formula, const Lowering::Values& values) {
  const auto holds = [&](const induction::Need& need) {
    if (need.index() != 0) return true;
    const Truth truth = compiler_.truth(std::get<Term>(need));
    if (truth.sure.is_empty() != truth.possible().is_empty()) throw Uncertain();
    return !truth.sure.is_empty();
  };
  if (std::ranges::all_of(lowering_.lower_at(formula, values).needs, holds)) return true;
  is_least_ = false;  // It may fail before it is undefined.
  return false;
}

/// The outer variables, and the order of points, are those of exact::least_failure.
std::optional<Checker::Point> Checker::first_failure(const Expr& formula, Lowering::Values values) {
  const Expr& e = lang::meaning(formula);
  if (e.op == Op::condition) return first_failure(e.arg(is_true(e.arg(0), values) ? 1 : 2), values);
  if (e.op == Op::implies) return is_true(e.arg(0), values) ? first_failure(e.arg(1), values) : std::nullopt;
  std::optional<Point> first;
  if (e.op == Op::conjunction) {
    constexpr auto value = &Point::value_type::second;
    for (const Expr* part : e.args) {
      if (first && (first->empty() || !is_defined(*part, values))) break;
      std::optional<Point> own = first_failure(*part, values);
      if (own && (!first || std::ranges::lexicographical_compare(*own, *first, {}, value, value))) first = own;
    }
    return first;
  }
  const bool is_denied = e.op == Op::negation && lang::meaning(e.arg(0)).op == Op::exists;
  const Expr& binder = is_denied ? lang::meaning(e.arg(0)) : e;
  if (!is_denied && e.op != Op::forall && !lang::is_about_heaps(e.op))
    return is_true(e, values) ? std::nullopt : std::optional(Point());
  const auto [variable, is_exception] = lowering_.exceptions(binder, values);
  const std::optional<Number> least = compiler_.least_value(variable, is_exception);
  if (!least) return std::nullopt;
  values[binder.index] = lowering_.pool.number(*least);
  first = e.op == Op::forall ? first_failure(e.arg(1), values) : Point();
  if (!first) throw Uncertain();
  first->emplace(first->begin(), lang::is_about_heaps(e.op) ? "x" : binder.text, *least);
  return first;
}

}  // namespace nimprove::automata
