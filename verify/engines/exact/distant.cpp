// A statement "allows" value v at a heap if it does not fail there when g(heap) is taken to be v. A true statement
// allows the true value, which is at most the number of moves.
#include "verify/engines/exact/distant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace nimprove::exact {
namespace {

std::span<const Number> few_moves(const SolvedGame& game) {
  const std::span moves = game.finite_moves();
  if (moves.empty() || moves.size() > 64) throw Undecided("the game has too many moves to check one heap alone");
  return moves;
}

bool have_same_rules(const SolvedGame& a, const SolvedGame& b) {
  return std::ranges::equal(few_moves(a), few_moves(b)) && a.convention() == b.convention() && a.seed() == b.seed();
}

struct Trial {
  const lang::Tree& tree;
  const Limits& limits;
  const lang::Instance& instance;

  /// The failure of the statement at `point`, if the heap that ends it has the given value in `game`.
  [[nodiscard]] std::optional<Failure> suppose(const Expr& statement, std::span<const Number> point,
                                               const SolvedGame& game, NimValue value) const {
    Evaluator evaluator(tree, limits.at_most(100'000), instance);
    evaluator.supply_values([&](SolvedGame& asked, const Number& heap) {
      if (heap == point.back() && have_same_rules(asked, game)) return Number(value);
      return asked.value(ValueKind::nim, heap);
    });
    try {
      return failure_at(evaluator, statement, point);
    } catch (const Undecided&) {
      return std::nullopt;
    } catch (const Undefined&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::set<NimValue> allowed(std::span<const Expr* const> statements, std::span<const Number> point,
                                           const SolvedGame& game) const {
    std::set<NimValue> values;
    for (NimValue value = 0; value <= few_moves(game).size(); ++value) {
      if (std::ranges::none_of(statements,
                               [&](const Expr* s) { return suppose(*s, point, game, value).has_value(); })) {
        values.insert(value);
      }
    }
    return values;
  }
};

/// The values that a heap can have, if each option has one of the values given for it.
std::set<NimValue> possible_mex(const std::vector<std::set<NimValue>>& options) {
  std::set<NimValue> possible;
  for (NimValue value = 0;; ++value) {
    if (std::ranges::count(options, std::set{value}) == 0) possible.insert(value);
    if (std::ranges::none_of(options, [&](const auto& option) { return option.contains(value); })) return possible;
  }
}

}  // namespace

std::optional<Failure> failure_given(const lang::Tree& tree, const Limits& limits, const lang::Instance& instance,
                                     const Expr& statement, std::span<const Number> point,
                                     std::span<const Expr* const> established) {
  const Trial trial{tree, limits, instance};
  Evaluator evaluator(tree, limits, instance);
  evaluator.supply_values([&](SolvedGame& game, const Number& heap) {
    const auto values = trial.allowed(established, std::span(&heap, 1), game);
    if (values.size() != 1) throw Undecided(fmt::format("heap {} is beyond the solver's reach", heap.brief()));
    return Number(*values.begin());
  });
  auto failure = failure_at(evaluator, statement, point);
  if (failure) failure->details.emplace_back("(nim-values as the earlier statements give them)");
  return failure;
}

std::optional<Failure> failed_mex_step(const lang::Tree& tree, const Limits& limits, const lang::Instance& instance,
                                       const Expr& statement, const Expr& game, std::span<const Number> point) {
  const Trial trial{tree, limits, instance};
  Evaluator evaluator(tree, limits, instance);
  const GamePtr rules = evaluator.game(game);
  const Expr* const claim = &statement;
  const Number& heap = point.back();
  const bool sinks = rules->boundary().moves_pass_zero;

  std::vector<std::set<NimValue>> options;
  std::vector<std::string> listed;
  std::vector<Number> option(point.begin(), point.end());
  for (const Number& move : few_moves(*rules)) {
    option.back() = heap - move;
    const auto given = option.back() < 0 ? rules->value_below_zero(option.back()) : std::nullopt;
    if ((sinks && heap == 0) || (option.back() < 0 && !given)) break;
    options.push_back(given ? std::set{*given} : trial.allowed(std::span(&claim, 1), option, *rules));
    if (options.back().empty()) return std::nullopt;  // It already fails at that option.
    listed.push_back(fmt::format("g({}) = {}", option.back().str(), fmt::join(options.back(), " or ")));
  }
  const std::set<NimValue> possible = options.empty() ? std::set{rules->boundary().end_value} : possible_mex(options);

  std::optional<Failure> failure;
  for (const NimValue value : possible) {
    failure = trial.suppose(statement, point, *rules, value);
    if (!failure) return std::nullopt;
  }
  if (!failure) return std::nullopt;
  failure->details.insert(failure->details.begin(),
                          fmt::format("by the statement itself, the options have {}; so g({}) = {}",
                                      listed.empty() ? "no value" : fmt::format("{}", fmt::join(listed, ", ")),
                                      heap.str(), fmt::join(possible, " or ")));
  return failure;
}

}  // namespace nimprove::exact
