#include "verify/decide/replay.hpp"

#include "verify/engines/arithmetic/parts.hpp"
#include "verify/engines/exact/distant.hpp"

namespace nimprove::decide {
namespace {

constexpr std::uint64_t glance_steps = 50'000;

std::optional<exact::Failure> at_point(const Goal& goal, const Limits& limits, const Instance& instance,
                                       std::span<const Number> point) {
  const lang::Tree& tree = goal.theory().tree;
  const Expr& formula = goal.formula();
  std::vector<std::function<std::optional<exact::Failure>()>> ways{[&] {
    exact::Evaluator evaluator(tree, limits);
    evaluator.start(instance);
    return exact::failure_at(evaluator, formula, point);
  }};
  std::vector<const Expr*> established;
  for (const std::size_t earlier : goal.established()) established.push_back(goal.theory().statements[earlier].formula);
  if (!established.empty()) {
    ways.emplace_back([&] { return exact::failure_given(tree, limits, instance, formula, point, established); });
  }
  for (const Expr* game : arithmetic::Part{{}, &formula}.games()) {
    if (!game->closed() || point.empty()) continue;
    ways.emplace_back([&, game]() -> std::optional<exact::Failure> {
      try {
        return exact::failed_mex_step(tree, limits, instance, formula, *game, point);
      } catch (const exact::Undefined&) {
        return std::nullopt;  // The statement may not reach this game here.
      }
    });
  }
  for (const auto& way : ways) {
    try {
      if (auto failure = way()) return failure;
    } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch): the next way may do.
    }
  }
  return std::nullopt;
}

}  // namespace

Confirmation replay(const Goal& goal, const Instance& instance, std::span<const Number> point, Depth depth) {
  const Limits limits = goal.options.limits.at_most(depth == Depth::glance ? glance_steps : replay_steps);
  exact::Evaluator evaluator(goal.theory().tree, limits);
  bool admitted = false;
  try {
    try {
      admitted = goal.space.admits(evaluator, instance);
      if (!admitted) return {Confirmation::Kind::outside};
      if (depth != Depth::point) {
        auto failure = exact::least_failure(evaluator, goal.formula());
        return failure ? Confirmation{Confirmation::Kind::fails, Counterexample{instance, std::move(*failure)}}
                       : Confirmation{Confirmation::Kind::sound};
      }
    } catch (const exact::Undecided&) {
      if (!admitted || depth == Depth::glance) return {Confirmation::Kind::undecided};
    }
    auto failure = at_point(goal, limits, instance, point);
    if (!failure) return {Confirmation::Kind::undecided};
    failure->least = failure->at.empty();
    return {Confirmation::Kind::fails, Counterexample{instance, std::move(*failure)}};
  } catch (const exact::Undefined& error) {
    return {Confirmation::Kind::fails, Counterexample{instance, {}, error}};
  } catch (const NumberTooLarge&) {
    return {Confirmation::Kind::undecided};
  }
}

const Expr* game_of(const lang::Theory& theory, const Expr& statement) {
  const std::vector<const Expr*> games = arithmetic::Part{{}, &statement}.games();
  const Expr* game = games.empty() ? theory.game : games.front();
  return game != nullptr && game->closed() ? game : nullptr;
}

}  // namespace nimprove::decide
