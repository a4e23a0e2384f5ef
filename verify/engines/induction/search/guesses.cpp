#include "verify/engines/induction/search/guesses.hpp"

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::induction {

std::vector<std::uint64_t> first_values(const lang::Tree& tree, const Expr& game, Budget& budget) {
  constexpr std::size_t heaps = 16'384;
  constexpr std::size_t fewest = 256;
  constexpr std::uint64_t most_steps = 3'000'000;
  constexpr std::uint64_t steps_per_tick = 16;
  exact::Evaluator evaluator(tree, budget.limits().at_most(most_steps));
  std::vector<std::uint64_t> values;
  try {
    const exact::GamePtr solved = evaluator.game(game);
    while (values.size() < heaps) values.push_back(*solved->value(solver::ValueKind::nim, values.size()).natural());
  } catch (const exact::Undefined&) {
    values.clear();
  } catch (const exact::Undecided&) {
    if (values.size() < fewest) values.clear();
  }
  budget.charge(evaluator.budget().used() / steps_per_tick);
  return values;
}

std::optional<Table> guess_table(std::vector<std::uint64_t> values, solver::ValueKind kind, std::size_t longest) {
  for (std::uint64_t& value : values)
    value = kind == solver::ValueKind::outcome ? std::min<std::uint64_t>(value, 1) : value;
  for (std::size_t period = 1; period <= longest && 4 * period < values.size(); ++period) {
    std::size_t start = values.size() - period - 1;
    if (values.back() < values[start]) continue;
    const std::uint64_t saltus = values.back() - values[start];
    while (start > 0 && values[start - 1 + period] == values[start - 1] + saltus) --start;
    if (start + period > std::min(longest, values.size() / 4)) continue;
    values.resize(start + period);
    return Table{kind, {start, period, saltus}, std::move(values)};
  }
  return std::nullopt;
}

Term guess_bound(const std::vector<std::uint64_t>& values, const Game& game, Term heap) {
  constexpr int steepest = 8;
  for (int factor = 1; factor <= steepest && values.size() > 2; ++factor) {
    const auto excess = [&](std::size_t from, std::size_t end) {
      Number most = Number(factor) * values[from] - from;
      for (std::size_t x = from; x < end; ++x) most = std::max(most, Number(factor) * values[x] - x);
      return most;
    };
    const Number whole = excess(1, values.size());
    if (abs(whole) <= steepest && excess(values.size() / 2, values.size()) == whole)
      return implies(at_least(heap, 1), at_most(factor * game.at({heap}), heap + whole));
  }
  return {};
}

}  // namespace nimprove::induction
