// Implements the installed header <nimprove/game.hpp>, whose functions must keep working in every release.
#include <fmt/format.h>

#include <map>

#include "verify/api/translation.hpp"
#include "verify/queries/plot_data.hpp"

namespace nimprove {

using library::GameLock;

GameLock::GameLock(const Game& game, const Control& control) : state_(game.state()) {
  while (!lock_.try_lock_for(std::chrono::milliseconds(50))) {
    if (control.stop.stop_requested()) throw Interrupted();
  }
  Budget& budget = state_.evaluator->budget();
  budget.reset();
  budget.limits().stop = control.stop;
  if (control.on_progress)
    budget.limits().on_progress = [&control](solver::Heap heap) {
      control.on_progress(fmt::format("at heap {}", heap));
    };
}

Game::Game(std::string_view rules, const GameSettings& settings, const Control& control) {
  decide::Options options =
      library::options_for({.jobs = settings.jobs, .max_heap = settings.max_heap}, {control.stop});
  options.limits.jobs = options.jobs;
  const lang::GameFlags ending{library::convention_of(settings.play), settings.seed};
  state_ = std::make_shared<State>(rules, ending, options.limits);
}

std::string Game::title() const { return queries::game_title(*state_->solved, state_->text); }

std::vector<std::uint32_t> Game::nim_values(std::uint64_t count, const Control& control) const {
  const GameLock game(*this, control);
  game->limits().require_memory(count, sizeof(std::uint32_t), "the list of values");
  std::vector<std::uint32_t> values;
  values.reserve(count);
  const auto keep = [&](auto run) { values.insert(values.end(), run.begin(), run.end()); };
  if (count > 0) game->stream_values(solver::ValueKind::nim, 0, count, keep);
  return values;
}

std::vector<std::uint64_t> Game::cold_heaps(std::uint64_t end, const Control& control) const {
  const GameLock game(*this, control);
  std::vector<std::uint64_t> heaps;
  const auto keep = [&](const Number& heap) {
    if (heaps.size() == heaps.capacity())
      game->limits().require_memory(3 * heaps.size(), sizeof(std::uint64_t), "the list of cold heaps");
    heaps.push_back(*heap.natural());
  };
  if (end > 0) queries::stream_heaps_between(*game, queries::Heaps::cold, 0, end - 1, keep);
  return heaps;
}

Integer Game::nim_value(const Integer& heap, const Control& control) const {
  const GameLock game(*this, control);
  return game->value(solver::ValueKind::nim, queries::integer_from("heap", heap)).str();
}

Cycle Game::periods(Values of, const Control& control) const {
  const GameLock game(*this, control);
  const exact::Periodicity found = game->cycle(of == Values::nim ? solver::ValueKind::nim : solver::ValueKind::outcome);
  return {*found.preperiod.natural(), *found.period.natural(), *found.saltus.natural()};
}

Analysis play(const std::vector<Position>& sum, const Control& control) {
  if (sum.empty()) throw InputError("play", "a sum needs a position");
  // All calls take their games in the order of their addresses, so that no two wait for each other.
  std::map<const Game::State*, const Game*> games;
  std::vector<queries::Position> positions;
  for (const auto& [game, heap] : sum) {
    games.emplace(&game.state(), &game);
    positions.emplace_back(queries::HeapPosition{game.state().solved.get(), queries::integer_from("heap", heap)});
    if (game.state().solved->convention() != sum[0].game.state().solved->convention())
      throw InputError("play", "the games of a sum must have one convention");
  }
  std::deque<GameLock> turns;
  for (const auto& [state, game] : games) turns.emplace_back(*game, control);
  const queries::SumAnalysis found = analyse_sum(positions, turns[0]->convention(), turns[0]->limits());
  Analysis analysis{found.nim_value.str(), {}, found.omits_splits};
  for (const auto& [position, to, larger_part] : found.winning_moves) {
    WinningMove& move = analysis.winning_moves.emplace_back(WinningMove{position, {to.str()}});
    if (larger_part) move.to.push_back(larger_part->str());
  }
  return analysis;
}

}  // namespace nimprove
