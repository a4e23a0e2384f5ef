// Implements the installed header <nimprove/game.hpp>, whose functions must keep working in every release.
#include <fmt/format.h>

#include <map>

#include "verify/api/translation.hpp"
#include "verify/queries/plot_data.hpp"

namespace nimprove {

namespace {

Limits limits_for(const GameSettings& settings, const Control& control) {
  decide::Options options =
      library::options_for({.jobs = settings.jobs, .max_heap = settings.max_heap}, {control.stop});
  options.limits.jobs = options.jobs;
  return options.limits;
}

/// Nothing if it is empty.
std::optional<exact::Box> box_below(const queries::WrittenGame& game, std::span<const std::uint64_t> ends) {
  queries::require_dimension(*game.solved, "the ends", ends.size());
  if (std::ranges::count(ends, 0U) > 0) return std::nullopt;
  std::vector<Number> last;
  for (const std::uint64_t end : ends) last.emplace_back(end - 1);
  return queries::box_between(*game.solved, {}, last);
}

}  // namespace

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

Game::State::State(std::string_view given, GameSettings own, const Control& control, const std::string& path)
    : WrittenGame(given, {library::convention_of(own.play), own.seed}, limits_for(own, control), path),
      rules(path.empty() ? given : ""),
      settings(std::move(own)) {}

Game::Game(std::string_view rules, const GameSettings& settings, const Control& control)
    : state_(std::make_shared<State>(rules, settings, control)) {}

std::size_t Game::dimension() const { return state_->in_boxes() != nullptr ? state_->in_boxes()->dimension() : 1; }

Game Game::along(std::string_view path, const Control& control) const {
  if (state_->rules.empty() || path.empty()) throw InputError("--along", "a game takes one path, which is not empty");
  return Game(std::make_shared<State>(state_->rules, state_->settings, control, std::string(path)));
}

std::vector<std::uint32_t> Game::box_values(const std::vector<std::uint64_t>& ends, const Control& control) const {
  const std::optional<exact::Box> box = box_below(*state_, ends);
  if (state_->in_boxes() == nullptr) return nim_values(ends[0], control);
  const GameLock turn(*this, control);
  std::vector<std::uint32_t> values;
  if (!box) return values;
  state_->solved->limits().require_memory(box->size(), 2 * sizeof(std::uint32_t), "the list of values");
  values.reserve(box->size());
  const auto keep = [&](const exact::Tuple&, auto row) { values.insert(values.end(), row.begin(), row.end()); };
  state_->in_boxes()->for_each_row(exact::Measure::nim, *box, keep);
  return values;
}

std::vector<std::uint64_t> Game::cold_positions(const std::vector<std::uint64_t>& ends, const Control& control) const {
  const std::optional<exact::Box> box = box_below(*state_, ends);
  if (state_->in_boxes() == nullptr) return cold_heaps(ends[0], control);
  const GameLock turn(*this, control);
  std::vector<std::uint64_t> coordinates;
  const auto keep = [&](const exact::Tuple& position) {
    if (coordinates.size() + ends.size() > coordinates.capacity())
      state_->solved->limits().require_memory(3 * coordinates.size(), sizeof(std::uint64_t),
                                              "the list of cold positions");
    coordinates.insert(coordinates.end(), position.begin(), position.begin() + ends.size());
  };
  if (box) state_->in_boxes()->for_each_with_outcome(true, *box, keep);
  return coordinates;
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
  const queries::Position position =
      queries::position_in(*state_, queries::position_from("heap", heap), queries::Asked::value);
  if (const auto* far = std::get_if<queries::FarPosition>(&position)) return far->value->str();
  if (const auto* ruled = std::get_if<queries::RuledPosition>(&position))
    return std::to_string(ruled->game->value(exact::Measure::nim, ruled->at));
  return game->value(solver::ValueKind::nim, std::get<queries::HeapPosition>(position).size).str();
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
  for (const auto& [game, heap] : sum) {
    games.emplace(&game.state(), &game);
    if (game.state().solved->convention() != sum[0].game.state().solved->convention())
      throw InputError("play", "the games of a sum must have one convention");
  }
  std::deque<GameLock> turns;
  for (const auto& [state, game] : games) turns.emplace_back(*game, control);
  std::vector<queries::Position> positions;
  for (const auto& [game, heap] : sum)
    positions.push_back(queries::position_in(game.state(), queries::position_from("heap", heap),
                                             queries::asked_in_sum(sum.size(), game.state().solved->convention())));
  const exact::SolvedGame& first = *sum[0].game.state().solved;
  const queries::SumAnalysis found = analyse_sum(positions, first.convention(), first.limits());
  Analysis analysis{found.nim_value ? found.nim_value->str() : "", {}, found.omits_splits, found.omits_moves};
  for (const auto& [position, parts] : found.winning_moves) {
    WinningMove& move = analysis.winning_moves.emplace_back(WinningMove{position, {}});
    for (const std::vector<Number>& part : parts)
      std::ranges::transform(part, std::back_inserter(move.to), &Number::str);
  }
  return analysis;
}

}  // namespace nimprove
