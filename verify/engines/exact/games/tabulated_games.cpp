// The kinds of game that the solver computes in a `ValueTable`: what each adds to its table is its moves.
#include "solver/tables/value_table.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"

namespace nimprove::exact {
namespace {

/// A game whose values the solver keeps in a table. Heaps beyond the table get theirs from its period, if it has one.
class TabulatedGame : public SolvedGame {
 public:
  TabulatedGame(std::unique_ptr<solver::ValueTable> table, solver::Convention convention, solver::Seed seed,
                Budget& budget)
      : SolvedGame(convention, std::move(seed), budget), table_(std::move(table)) {}

  Number value(ValueKind value_kind, const Number& heap) final {
    if (heap >= table_->size() && !table_->periodicity()) {
      // The work counts as steps, so that a search through the heaps of a slow game ends.
      constexpr std::uint64_t effort_per_step = 1000;
      const std::uint64_t before = table_->effort() / effort_per_step;
      reach(heap);
      budget().spend(table_->effort() / effort_per_step - before);
    }
    Number found;
    if (heap < table_->size()) {
      found = table_->at(*heap.natural());
    } else {
      const Periodicity known = cycle(ValueKind::nim);
      const Number turns = known.turns_to(heap);
      found = table_->at(*(heap - turns * known.period).natural()) + turns * known.saltus;
    }
    return value_kind == ValueKind::nim ? found : std::min(found, Number(1));
  }

  std::optional<Periodicity> shortcut_to(ValueKind value_kind, const Number& heap) final {
    reach(heap);
    return table_->periodicity() ? std::optional(cycle(value_kind)) : std::nullopt;
  }

  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) final {
    constexpr Heap run_length = 4096;
    const Heap cap = value_kind == ValueKind::nim ? UINT64_MAX : 1;
    std::vector<NimValue> run;
    for (Heap heap = from; heap < end; sink(run)) {
      limits().require_time();
      run.resize(std::min(run_length, end - heap));
      table_->extend_to(heap + run.size(), limits());
      const auto [start, period, saltus] = table_->periodicity().value_or(solver::Periodicity{table_->size()});
      const Heap turns = heap > start ? (heap - start) / period : 0;
      Heap place = heap - turns * period;
      Heap lift = turns * saltus;
      for (NimValue& value : run) {
        const Heap whole = std::min(table_->at(place) + lift, cap);
        if (whole > UINT32_MAX) throw Undecided("the values of one run of heaps may differ by at most 2^32");
        value = static_cast<NimValue>(whole);
        if (++place != start + period) continue;
        place = start;
        lift += saltus;
      }
      heap += run.size();
    }
  }

 private:
  Periodicity find_cycle(ValueKind value_kind, const Limits& limits) final {
    solver::Periodicity found = table_->find_periodicity(limits);
    if (value_kind == ValueKind::outcome) {
      if (!of_outcomes_) of_outcomes_ = table_->outcome_periodicity();
      found = *of_outcomes_;
    }
    return {found.preperiod, found.period, found.saltus};
  }

  /// Afterwards the table has the heap, or a period.
  void reach(const Number& heap) {
    if (heap < table_->size() || table_->periodicity()) return;
    constexpr Heap bytes_per_heap = 6;  // While the table is moved to a larger place.
    if (!obstacle_to_period() && heap >= std::min(limits().max_heap, limits().memory / bytes_per_heap)) {
      table_->find_periodicity(limits());
      return;
    }
    limits().require_memory(within_reach(heap), bytes_per_heap, "the table of the game's values");
    table_->extend_to(within_reach(heap) + 1, limits());
  }

  std::unique_ptr<solver::ValueTable> table_;
  std::optional<solver::Periodicity> of_outcomes_;
};

/// Replaces `runs` by the members of a set from 1 to `longest`. A heap may have too many moves to take them one by one.
void list_runs(const Set& moves, Heap longest, Budget& budget, std::vector<Interval<Heap>>& runs) {
  runs.clear();
  for (std::optional<Number> next = moves.skip(1); next && *next <= longest; next = moves.skip(*next + 1)) {
    budget.spend();
    if (!moves.contains(*next)) continue;
    const Heap first = *next->natural();
    next = moves.end_of_run(*next, longest);
    if (runs.empty() || runs.back().high + 1 != first) runs.push_back({first, first});
    runs.back().high = *next->natural();
  }
}

/// As `SolvedGame::for_each_option`, for these moves. A run that ends at `heap_ceiling` has no end.
void visit_options(const SolvedGame& game, std::span<const Interval<Heap>> runs, const Number& heap,
                   const HeapsVisitor& visitor) {
  const Number lowest = -Number(game.seed().size());
  for (const auto& [first, last] : runs) {
    if (heap - first < lowest) {
      if (game.boundary().moves_pass_zero && heap > 0) visitor(0, 0);
      return;
    }
    const bool reaches_bottom = last == solver::heap_ceiling || heap - last <= lowest;
    visitor(reaches_bottom ? lowest : heap - last, heap - first);
    if (reaches_bottom) return;
  }
}

/// A subtraction game whose moves are all numbers but a few, such as Nim.
class AllButGame final : public TabulatedGame {
 public:
  AllButGame(std::vector<Interval<Heap>> runs, const SetPtr& moves, solver::Convention convention,
             const solver::Seed& seed, Budget& budget)
      : TabulatedGame(solver::all_but_table(runs, convention, seed), convention, seed, budget),
        runs_(std::move(runs)),
        plain_(moves, convention, seed, budget) {}

  [[nodiscard]] SetPtr move_set() const override { return plain_.move_set(); }
  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    visit_options(*this, runs_, heap, visitor);
  }
  Number remoteness(const Number& heap) override { return plain_.remoteness(heap); }
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override { plain_.stream_remoteness(end, sink); }

 private:
  std::vector<Interval<Heap>> runs_;
  SubtractionGame plain_;
};

/// The least number from which the set evidently holds all, if its gaps below that are soon listed.
std::optional<Number> start_of_all(const Set& moves, Budget& budget) {
  constexpr int latest_start = 1 << 24;
  try {
    const Periodicity repeats = moves.periodicity();
    if (repeats.horizon() > latest_start) return std::nullopt;
    for (Number move = repeats.preperiod; move < repeats.horizon(); move += 1, budget.spend()) {
      if (!moves.contains(move)) return std::nullopt;
    }
    return repeats.preperiod;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

class SplittingGame final : public TabulatedGame {
 public:
  SplittingGame(const TakeAndBreak& rules, GamePtr plain, Budget& budget)
      : TabulatedGame(rules.takes_any ? solver::lasker_table() : solver::splitting_table(rules.code, rules.parts),
                      solver::Convention::normal, {}, budget),
        rules_(rules),
        plain_(std::move(plain)) {}

  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    if (rules_.takes_any && heap > 0) visitor(0, heap - 1);
    for (std::size_t taken = 1; taken < digits().size() && taken <= heap; ++taken) {
      if ((digits()[taken] & (taken == heap ? solver::Octal::leaves_none : solver::Octal::leaves_one)) != 0)
        visitor(heap - taken, heap - taken);
    }
  }

  [[nodiscard]] Splits splits_of(const Number& heap) const override {
    Splits splits{{}, rules_.parts == solver::Parts::unequal};
    for (std::size_t taken = 0; taken < digits().size() && taken + 2 <= heap; ++taken) {
      if ((digits()[taken] & solver::Octal::leaves_two) != 0) splits.totals.push_back(heap - taken);
    }
    return splits;
  }

  Number remoteness(const Number& heap) override { return plain_->remoteness(heap); }
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override {
    plain_->stream_remoteness(end, sink);
  }

 private:
  [[nodiscard]] const std::vector<std::uint8_t>& digits() const { return rules_.code.digits; }

  TakeAndBreak rules_;
  GamePtr plain_;
};

}  // namespace

GamePtr endless_game(const SetPtr& moves, solver::Convention convention, solver::Seed seed, Budget& budget) {
  const std::optional<Number> start = start_of_all(*moves, budget);
  if (!start) return std::make_shared<SubtractionGame>(moves, convention, std::move(seed), budget);
  std::vector<Interval<Heap>> runs;
  list_runs(*moves, *start->natural(), budget, runs);
  runs.back().high = solver::heap_ceiling;
  return std::make_shared<AllButGame>(std::move(runs), moves, convention, seed, budget);
}

GamePtr splitting_game(const TakeAndBreak& rules, GamePtr plain, Budget& budget) {
  return std::make_shared<SplittingGame>(rules, std::move(plain), budget);
}

}  // namespace nimprove::exact
