// No window of values certifies the period of a game with infinitely many moves, or with moves that depend on the heap.
// But a table that is guessed from its first values may be proved by induction, and then serves for all heaps.
#include "verify/engines/induction/search/prover.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::queries {
namespace {

class ProvedPeriod final : public SolvedGame {
 public:
  ProvedPeriod(exact::GamePtr game, const lang::Tree& tree, const lang::Expr& rules, Budget& budget)
      : SolvedGame(game->convention(), game->seed(), budget), game_(std::move(game)), tree_(tree), rules_(rules) {}

  exact::PositionGame* positions() override { return game_->positions(); }
  [[nodiscard]] exact::SetPtr move_set() const override { return game_->move_set(); }
  void for_each_option(const Number& heap, const exact::HeapsVisitor& visitor) override {
    game_->for_each_option(heap, visitor);
  }

  Number value(ValueKind value_kind, const Number& heap) override {
    const induction::Table* known = table_for(value_kind, heap);
    if (known == nullptr) return game_->value(value_kind, heap);
    return value_kind == ValueKind::nim ? known->at(heap) : std::min(known->at(heap), Number(1));
  }
  Number remoteness(const Number& heap) override { return game_->remoteness(heap); }

  [[nodiscard]] std::optional<std::string> obstacle_to_period() const override {
    if (table(ValueKind::outcome) != nullptr) return std::nullopt;
    return *game_->obstacle_to_period() + ", and induction has proved none";
  }
  std::optional<Periodicity> shortcut_to(ValueKind value_kind, const Number& heap) override {
    return table_for(value_kind, heap) != nullptr ? std::optional(cycle(value_kind)) : std::nullopt;
  }

  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) override {
    game_->stream_values(value_kind, from, end, sink);
  }
  void stream_cold(Heap end, const solver::BitSink& sink) override { game_->stream_cold(end, sink); }
  solver::Peak highest_value(Heap from, Heap end) override { return game_->highest_value(from, end); }
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override { game_->stream_remoteness(end, sink); }

 private:
  Periodicity find_cycle(ValueKind value_kind, const Limits& /*limits*/) override {
    const induction::Table* known = table(value_kind);
    if (known == nullptr)
      throw exact::Undecided("induction has proved a period of the outcomes, but none of the nim-values");
    const auto [preperiod, period, saltus] = known->least_cycle(value_kind);
    return {preperiod, period, saltus};
  }

  /// A near heap is computed sooner than a proof is found.
  const induction::Table* table_for(ValueKind value_kind, const Number& heap) const {
    constexpr Heap near = Heap{1} << 20;
    return heap > std::min(near, limits().max_heap - 1) ? table(value_kind) : nullptr;
  }

  const induction::Table* table(ValueKind value_kind) const {
    constexpr Ticks for_each_proof = 3 * second_of_ticks;
    // Z3 does not count all its work, and these commands have no --timeout.
    constexpr std::chrono::seconds backstop(20);
    for (const ValueKind kind : {ValueKind::nim, value_kind}) {
      if (!tables_.contains(kind)) {
        Budget own(limits().until(Clock::now() + backstop), for_each_proof);
        std::optional<induction::Table> proved = induction::proved_table(tree_, rules_, kind, own);
        limits().require_time();
        tables_.emplace(kind, std::move(proved));
      }
      if (const std::optional<induction::Table>& known = tables_.at(kind)) return &*known;
    }
    return nullptr;
  }

  exact::GamePtr game_;
  const lang::Tree& tree_;
  const lang::Expr& rules_;
  mutable std::map<ValueKind, std::optional<induction::Table>> tables_;
};

}  // namespace

exact::GamePtr with_proved_period(exact::GamePtr game, const lang::Tree& tree, const lang::Expr& rules,
                                  Budget& budget) {
  const bool is_on_heaps = game->positions() == nullptr || game->positions()->is_on_heaps();
  if (!is_on_heaps || !game->obstacle_to_period()) return game;
  return std::make_shared<ProvedPeriod>(std::move(game), tree, rules, budget);
}

}  // namespace nimprove::queries
