// Subtraction games whose moves depend on the heap.
#include "solver/tables/heap_dependent.hpp"
#include "verify/engines/exact/games/kinds.hpp"
#include "verify/engines/exact/games/move_runs.hpp"
#include "verify/engines/exact/games/tabulated_game.hpp"

namespace nimprove::exact {
namespace {

using solver::Heap;

class HeapDependentGame final : public TabulatedGame {
 public:
  HeapDependentGame(const solver::MovesAt& moves, solver::Convention convention, Budget& budget)
      : TabulatedGame(solver::heap_dependent_table(moves, convention), convention, {}, budget), moves_(moves) {}

  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    if (heap == 0) return;
    const std::span runs = moves_(within_reach(heap));
    visit_options(*this, std::vector(runs.begin(), runs.end()), heap, visitor);  // The visitor may ask for other moves.
  }
  Number remoteness(const Number& heap) override { return lengths_below(within_reach(heap) + 1).back(); }
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override { sink(lengths_below(end)); }
  [[nodiscard]] std::optional<std::string> obstacle_to_period() const override {
    return "the moves depend on the heap, so no window of values can certify a period";
  }

 private:
  std::span<const Heap> lengths_below(Heap end) {
    solver::extend_remoteness(moves_, convention(), end, limits(), lengths_);
    return std::span(lengths_).first(end);
  }

  solver::MovesAt moves_;
  std::vector<Heap> lengths_;
};

}  // namespace

GamePtr heap_dependent_game(std::function<SetPtr(const Number& heap)> moves, solver::Convention convention,
                            Budget& budget) {
  auto runs_at = [moves = std::move(moves), sinks = boundary_of(convention).moves_pass_zero, &budget,
                  runs = std::vector<solver::MoveRun>()](Heap heap) mutable {
    const SetPtr own = moves(heap);
    list_runs(*own, heap, budget, runs);
    // A longer move matters only in the sink convention, and then only whether there is one.
    if (sinks && least_member(*intersected(set_of_ranges({{heap + 1, std::nullopt}}), own), budget))
      runs.push_back({heap + 1, heap + 1});
    return std::span<const solver::MoveRun>(runs);
  };
  return std::make_shared<HeapDependentGame>(std::move(runs_at), convention, budget);
}

}  // namespace nimprove::exact
