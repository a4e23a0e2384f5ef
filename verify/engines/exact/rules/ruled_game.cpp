// Chooses how a game that is given by its rules is solved. On one heap, the rules may turn out to be those of a
// subtraction game, an octal game, Grundy's game or Lasker's Nim, whose solvers are far faster and find periods.
#include <fmt/format.h>

#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/engines/exact/rules/position_game.hpp"
#include "verify/engines/exact/rules/shapes.hpp"

namespace nimprove::exact {
namespace {

/// It answers the questions about one heap, if the game has just one.
class RuledGame final : public PointwiseGame {
 public:
  RuledGame(Evaluator& evaluator, const Expr& game, AnalysedRules rules)
      : PointwiseGame(rules.written.convention, evaluator.budget()), game_(evaluator, game, std::move(rules)) {}

  PositionGame* positions() override { return &game_; }

  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    NIMPROVE_ASSERT(game_.only_takes(), "other options are asked of the positions");
    const std::span moves = game_.moves_at(static_cast<Heap>(position_of(heap)[0]));
    for (const auto& [low, high] : std::vector(moves.begin(), moves.end())) visitor(heap - high, heap - low);
  }
  Number value(ValueKind value_kind, const Number& heap) override {
    return game_.value(measure_of(value_kind), position_of(heap));
  }
  Number remoteness(const Number& heap) override { return game_.value(Measure::remoteness, position_of(heap)); }
  /// The heaps that a user names are computed, whatever the limit on a search is.
  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) override {
    const Restored reach(budget().limits().max_heap, std::max(limits().max_heap, end - from));
    PointwiseGame::stream_values(value_kind, from, end, sink);
  }
  [[nodiscard]] std::optional<std::string> obstacle_to_period() const override {
    if (game_.dimension() > 1) return several_heaps();
    return game_.only_takes() ? "the moves depend on the heap, so no window of values can certify a period"
                              : "with these rules, no window of values can certify a period";
  }

 private:
  [[nodiscard]] std::string several_heaps() const {
    return fmt::format("no period is known for a game whose positions have {} coordinates", game_.dimension());
  }

  Tuple position_of(const Number& heap) {
    if (game_.dimension() > 1) throw Undecided(several_heaps());
    const Tuple position = tuple_of({&heap, 1});
    if (!game_.is_position(position)) throw game_.no_position(position, game_.test_of_positions());
    return position;
  }

  PositionGame game_;
};

/// The amounts that may be taken, if they are the same for every heap and form intervals.
std::optional<std::vector<Range>> steady_moves(const AnalysedRules& rules) {
  std::vector<Range> moves;
  for (const Clause& clause : rules.clauses) {
    const std::optional<Subtractions> own = as_subtractions(rules, clause);
    if (!own || own->step[0] > 1) return std::nullopt;
    const Number first = own->first[0];
    if (own->count != 0U) moves.push_back({first, own->count ? std::optional(first + *own->count - 1) : std::nullopt});
  }
  return moves.empty() ? std::nullopt : std::optional(moves);
}

}  // namespace

GamePtr ruled_game(Evaluator& evaluator, const Expr& game) {
  AnalysedRules rules(evaluator, game);
  const solver::Convention convention = rules.written.convention;
  const solver::Boundary boundary = boundary_of(convention);
  // Reading the rules and compiling them takes as long as so many steps of an evaluation.
  constexpr std::uint64_t steps_per_clause = 300;
  evaluator.budget().spend(steps_per_clause * (rules.clauses.size() + 1));
  std::optional<TakeAndBreak> splitting;
  if (rules.dimension() == 1 && rules.has_every_tuple() && !boundary.moves_pass_zero) {
    // A long interval that has an end is the tally's work.
    const auto is_short = [](const Range& run) { return run.high.value_or(run.low) < 1 << 20; };
    if (const auto moves = steady_moves(rules); moves && std::ranges::all_of(*moves, is_short))
      return subtraction_game(set_of_ranges(*moves), convention, {}, evaluator.budget());
    if (boundary.is_plain()) splitting = as_take_and_break(rules);
  }
  GamePtr plain = std::make_shared<RuledGame>(evaluator, game, std::move(rules));
  return splitting ? splitting_game(*splitting, std::move(plain), evaluator.budget()) : plain;
}

}  // namespace nimprove::exact
