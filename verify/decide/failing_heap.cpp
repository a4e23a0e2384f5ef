// Finds the heap that a counterexample is about. If `forall x: H.g(10x + 9) != 3` fails at x = 1, that is the heap 19
// of the game H.
//
// The walk goes down to the part of the statement that decides it at the counterexample, and takes the first heap that
// this part looks at. If it looks at none, the conditions that led there are asked, the nearest first.
#include "verify/decide/decision.hpp"

#include "verify/decide/replay.hpp"
#include "verify/engines/exact/rules/position_game.hpp"

namespace nimprove::decide {
namespace {

using lang::Op;

struct HeapOfGame {
  const Expr* written;
  exact::GamePtr game;
  std::vector<Number> position;
};

class HeapFinder {
 public:
  using Found = std::optional<HeapOfGame>;

  HeapFinder(const lang::Theory& theory, exact::Evaluator& evaluator) : theory_(theory), evaluator_(evaluator) {}

  /// For a formula that fails where its outer variables have these values.
  Found failing(const Expr& written, std::span<const Number> point) {
    const Expr& e = lang::meaning(written);
    if (point.empty()) return within(e);
    if (e.op == Op::implies || e.op == Op::condition) {
      const Found found = failing(e.arg(e.op == Op::implies || evaluator_.formula(e.arg(0)) ? 1 : 2), point);
      return found ? found : within(e.arg(0));
    }
    if (e.op == Op::conjunction) {
      const auto part = std::ranges::find_if(e.args, [&](const Expr* each) { return fails_at(*each, point); });
      return part == e.args.end() ? std::nullopt : failing(**part, point);
    }
    if (lang::is_about_heaps(e.op)) return about_heaps(e, point[0]);
    const Expr& binder = e.op == Op::negation ? lang::meaning(e.arg(0)) : e;
    if (!lang::binds(binder.op)) return std::nullopt;
    const exact::Evaluator::Binding binding(evaluator_, binder.index, point[0]);
    const Found found = failing(binder.arg(1), point.subspan(1));
    return found ? found : in_set(binder.arg(0), point[0]);
  }

 private:
  bool fails_at(const Expr& e, std::span<const Number> point) {
    try {
      evaluator_.budget().reset();
      const std::optional<exact::Failure> failure = exact::failure_at(evaluator_, e, point);
      return failure && std::ranges::equal(failure->at, point, {}, &exact::Assignment::value);
    } catch (const exact::Undecided&) {
      evaluator_.budget().reset();
      return false;
    }
  }

  Found heap_of(const Expr& game, const Number& heap) { return HeapOfGame{&game, evaluator_.game(game), {heap}}; }

  /// Such a formula calls its variable a heap, whether or not it names a game.
  Found about_heaps(const Expr& e, const Number& heap) {
    for (const Expr* side : e.args) {
      if (Found found = side->type == lang::Type::set ? in_set(*side, heap) : std::nullopt) return found;
    }
    const Expr* game = game_of(theory_, e);
    return game != nullptr && game->arity == 1 ? heap_of(*game, heap) : std::nullopt;
  }

  /// The heap that is looked at to tell whether the set has this member.
  Found in_set(const Expr& written, const Number& member) {
    const Expr& set = lang::meaning(written);
    if (set.type != lang::Type::set || !set.uses_game || member < 0 || !member.is_integer()) return std::nullopt;
    switch (set.op) {
      case Op::cold:
      case Op::hot: return heap_of(set.arg(0), member);
      case Op::shift: return in_set(set.arg(0), member - evaluator_.number(set.arg(1)));
      case Op::condition: return in_set(set.arg(evaluator_.formula(set.arg(0)) ? 1 : 2), member);
      case Op::image: return std::nullopt;
      default: break;
    }
    if (set.op == Op::where && evaluator_.set(set.arg(0))->has(member)) {
      const exact::Evaluator::Binding binding(evaluator_, set.index, member);
      if (Found found = within(set.arg(1))) return found;
    }
    for (const Expr* part : set.args) {
      if (Found found = in_set(*part, member)) return found;
    }
    return std::nullopt;
  }

  /// The operands that have a say, the most telling first: the last that a connective evaluates; or else g(x) itself,
  /// and then those that vary.
  std::vector<const Expr*> operands(const Expr& e) {
    if (e.op == Op::condition) return {e.args[evaluator_.formula(e.arg(0)) ? 1 : 2], e.args[0]};
    std::vector<const Expr*> all = e.args;
    if (e.op == Op::conjunction || e.op == Op::disjunction || e.op == Op::implies) {
      const auto decides = [&](const Expr* part) { return evaluator_.formula(*part) == (e.op == Op::disjunction); };
      all.erase(std::find_if(all.begin(), all.end() - 1, decides) + 1, all.end());
      if (e.op != Op::disjunction) std::ranges::reverse(all);
    } else {
      std::ranges::stable_sort(all, {}, [](const Expr* part) { return part->closed(); });
      std::ranges::stable_sort(
          all, {}, [](const Expr* part) { return part->op != Op::nim_value || part->arg(1).op != Op::variable; });
    }
    return all;
  }

  /// An inner variable takes the value that decides its quantifier, or else its first.
  Found under(const Expr& binder) {
    std::optional<Number> value;
    if (binder.type == lang::Type::formula)
      value = least_member(*evaluator_.solutions(binder, binder.op == Op::exists), evaluator_.budget());
    if (!value) value = least_member(*evaluator_.set(binder.arg(0)), evaluator_.budget());
    if (!value) return std::nullopt;
    const exact::Evaluator::Binding binding(evaluator_, binder.index, *value);
    const Found found = within(binder.arg(1));
    return found ? found : in_set(binder.arg(0), *value);
  }

  Found within(const Expr& e) {
    if (!e.uses_game || (e.type != lang::Type::number && e.type != lang::Type::formula)) return std::nullopt;
    if (e.is_any({Op::nim_value, Op::remoteness, Op::outcome_at})) {
      HeapOfGame found{e.args[0], evaluator_.game(e.arg(0)), {}};
      for (const Expr* coordinate : std::span(e.args).subspan(1))
        found.position.push_back(evaluator_.number(*coordinate));
      return found;
    }
    if (lang::binds(e.op)) return under(e);
    if (Found found = e.op == Op::member ? in_set(e.arg(1), evaluator_.number(e.arg(0))) : std::nullopt) return found;
    for (const Expr* part : operands(e)) {
      if (Found found = within(*part)) return found;
    }
    return std::nullopt;
  }

  const lang::Theory& theory_;
  exact::Evaluator& evaluator_;
};

NearbyValues around_heap(const HeapOfGame& found) {
  constexpr int reach = 7;
  const Number& heap = found.position[0];
  NearbyValues nearby{found.written, std::max(heap - reach, Number(0)), heap, {}};
  for (Number x = nearby.first; x <= heap + reach; x += 1)
    nearby.values.push_back(found.game->value(solver::ValueKind::nim, x));
  return nearby;
}

Neighbourhood around_position(const HeapOfGame& found) {
  constexpr exact::Coordinate reach = 3;
  exact::PositionGame& game = *found.game->positions();
  const exact::Tuple centre = exact::tuple_of(found.position);
  const auto first = [&](std::size_t axis) { return std::max<exact::Coordinate>(centre.at(axis) - reach, 0); };
  Neighbourhood around{{game.name_of(0), game.name_of(1)}, {first(0), first(1)}, {centre[0], centre[1]}, {}};
  exact::Tuple at = centre;
  for (at[0] = first(0); at[0] <= centre[0] + reach; ++at[0]) {
    auto& row = around.rows.emplace_back();
    for (at[1] = first(1); at[1] <= centre[1] + reach; ++at[1])
      row.push_back(game.is_position(at) ? std::optional<Number>(game.value(exact::Measure::nim, at)) : std::nullopt);
  }
  return around;
}

}  // namespace

void add_nearby_values(const Goal& goal, const Counterexample& counterexample, Result& result) {
  try {
    exact::Evaluator evaluator(goal.theory().tree, goal.options.limits.at_most(replay_steps));
    evaluator.start(counterexample.instance);
    const auto found = HeapFinder(goal.theory(), evaluator).failing(goal.formula(), counterexample.failure.point());
    const auto is_natural = [](const Number& each) { return each >= 0 && each.is_integer(); };
    if (!found || !std::ranges::all_of(found->position, is_natural)) return;
    if (found->position.size() == 1) result.nearby = around_heap(*found);
    if (found->position.size() > 1) result.neighbourhood = around_position(*found);
  } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch): the counterexample stands without them.
  } catch (const exact::Undefined&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace nimprove::decide
