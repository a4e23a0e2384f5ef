// Subtraction games whose moves are all numbers but a few, such as Nim.
#include "solver/tables/all_but.hpp"
#include "verify/engines/exact/games/kinds.hpp"
#include "verify/engines/exact/games/move_runs.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/engines/exact/games/tabulated_game.hpp"

namespace nimprove::exact {
namespace {

using solver::MoveRun;

class AllButGame final : public TabulatedGame {
 public:
  AllButGame(std::vector<MoveRun> runs, const SetPtr& moves, solver::Convention convention, const solver::Seed& seed,
             Budget& budget)
      : TabulatedGame(solver::all_but_table(runs, convention, seed), convention, seed, budget),
        runs_(std::move(runs)),
        plain_(moves, convention, seed, budget) {}

  [[nodiscard]] SetPtr move_set() const override { return plain_.move_set(); }
  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    visit_options(*this, runs_, heap, visitor);
  }
  Number remoteness(const Number& heap) override { return plain_.remoteness(heap); }
  void stream_remoteness(solver::Heap end, const solver::RemotenessSink& sink) override {
    plain_.stream_remoteness(end, sink);
  }

 private:
  std::vector<MoveRun> runs_;
  SubtractionGame plain_;
};

/// The least number from which the set evidently holds all, if its gaps below that are soon listed.
std::optional<Number> start_of_all(const Set& moves, Budget& budget) {
  constexpr int latest_start = 1 << 24;
  try {
    const Periodicity repeats = moves.periodicity();
    if (repeats.horizon() > latest_start) return std::nullopt;
    for (Number move = repeats.start; move < repeats.horizon(); move += 1, budget.spend()) {
      if (!moves.contains(move)) return std::nullopt;
    }
    return repeats.start;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace

GamePtr endless_game(const SetPtr& moves, solver::Convention convention, solver::Seed seed, Budget& budget) {
  const std::optional<Number> start = start_of_all(*moves, budget);
  if (!start) return std::make_shared<SubtractionGame>(moves, convention, std::move(seed), budget);
  std::vector<MoveRun> runs;
  list_runs(*moves, *start->natural(), budget, runs);
  runs.back().last = solver::heap_ceiling;
  return std::make_shared<AllButGame>(std::move(runs), moves, convention, seed, budget);
}

}  // namespace nimprove::exact
