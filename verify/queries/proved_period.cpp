// No window of values certifies the period of a game with infinitely many moves, of one whose moves depend on the heap,
// or along a path through several heaps. But a table that is guessed from the first values may be proved, by induction
// or by automata, and then serves for all heaps.
#include "verify/engines/automata/learn/prover.hpp"
#include "verify/engines/induction/search/guesses.hpp"
#include "verify/engines/induction/search/prover.hpp"
#include "verify/lang/check/derived.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::queries {
namespace {

using lang::Expr;
using lang::Op;

/// Whether automata show that the values along the path repeat like this.
bool repeats(const WrittenGame& game, const std::string& path, const induction::Table& table, Budget& budget) {
  lang::Tree tree = game.tree.sequel();
  const lang::Derivation make(tree, game.written->span);
  const auto value_along = [&] {
    std::vector<const Expr*> args = lang::read_position(tree, {"--along", path}, "n");
    args.insert(args.begin(), game.written);
    const Expr* value = make.number(Op::nim_value, std::move(args));
    return table.kind == ValueKind::nim
               ? value
               : make.choice(make.formula(Op::equal, {value, make.constant(0)}), make.constant(0), make.constant(1));
  };
  const auto for_all = [&](std::uint32_t variable, const Expr* domain, const Expr* body) {
    return &tree.add({Op::forall, lang::Type::formula, body->span, {domain, body}, 0, "n", variable});
  };
  const std::uint32_t first = tree.variable_count();
  const Expr* earlier = value_along();
  const std::uint32_t second = tree.variable_count();
  const Expr* later = value_along();
  const Expr* n = &tree.add({.op = Op::variable, .span = earlier->span, .text = "n", .index = first});
  const auto [preperiod, period, saltus] = table.cycle;
  const Expr* statement =
      for_all(first, make.set(Op::from, {make.constant(preperiod)}),
              for_all(second, make.set(Op::listed, {make.number(Op::add, {n, make.constant(period)})}),
                      make.formula(Op::equal, {later, make.number(Op::add, {earlier, make.constant(saltus)})})));
  try {
    return !automata::Prover({tree}, budget).decide(*statement).refutation;
  } catch (const automata::Declined&) {
    return false;
  } catch (const arithmetic::OutsideFragment&) {
    return false;
  } catch (const solver::LimitReached&) {
    return false;
  }
}

class ProvedPeriod final : public SolvedGame {
 public:
  ProvedPeriod(exact::GamePtr game, const WrittenGame& written, std::string path, Budget& budget)
      : SolvedGame(game->convention(), game->seed(), budget),
        game_(std::move(game)),
        written_(written),
        path_(std::move(path)) {}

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
    return *game_->obstacle_to_period() + ", and no proof of one was found";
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
    if (known == nullptr) throw exact::Undecided("a period of the outcomes is proved, but none of the nim-values");
    const auto [preperiod, period, saltus] = known->least_cycle(value_kind);
    return {preperiod, period, saltus};
  }

  /// A near heap is computed sooner than a proof is found.
  const induction::Table* table_for(ValueKind value_kind, const Number& heap) const {
    constexpr Heap near = Heap{1} << 20;
    return heap > std::min(near, limits().max_heap - 1) ? table(value_kind) : nullptr;
  }

  [[nodiscard]] std::optional<induction::Table> by_automata(ValueKind kind) const {
    constexpr Heap most_terms = 4096;
    constexpr std::uint64_t most_steps = 30'000'000;
    std::vector<std::uint64_t> values;
    try {
      const exact::Ration ration(budget(), {.steps = most_steps, .heaps = most_steps});
      for (Heap end = 64; end <= most_terms; end *= 4)
        game_->stream_values(kind, values.size(), end,
                             [&](auto run) { values.insert(values.end(), run.begin(), run.end()); });
    } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch): the first values may do.
    } catch (const exact::Undefined&) {
      return std::nullopt;
    }
    std::optional<induction::Table> table = induction::guess_table(std::move(values), kind, most_terms);
    Budget own(limits(), 16 * second_of_ticks);
    return table && repeats(written_, path_.empty() ? "n" : path_, *table, own) ? table : std::nullopt;
  }

  const induction::Table* table(ValueKind value_kind) const {
    constexpr Ticks for_each_proof = 3 * second_of_ticks;
    // Z3 does not count all its work, and these commands have no --timeout.
    constexpr std::chrono::seconds backstop(20);
    for (const ValueKind kind : {ValueKind::nim, value_kind}) {
      if (!tables_.contains(kind)) {
        Budget own(limits().until(Clock::now() + backstop), for_each_proof);
        std::optional<induction::Table> proved;
        if (path_.empty()) proved = induction::proved_table(written_.tree, *written_.written, kind, own);
        if (!proved) proved = by_automata(kind);
        limits().require_time();
        tables_.emplace(kind, std::move(proved));
      }
      if (const std::optional<induction::Table>& known = tables_.at(kind)) return &*known;
    }
    return nullptr;
  }

  exact::GamePtr game_;
  const WrittenGame& written_;
  std::string path_;
  mutable std::map<ValueKind, std::optional<induction::Table>> tables_;
};

}  // namespace

exact::GamePtr with_proved_period(exact::GamePtr game, const WrittenGame& written, const std::string& path,
                                  Budget& budget) {
  const bool is_on_heaps = game->positions() == nullptr || game->positions()->is_on_heaps();
  if (!is_on_heaps || !game->obstacle_to_period()) return game;
  return std::make_shared<ProvedPeriod>(std::move(game), written, path, budget);
}

}  // namespace nimprove::queries
