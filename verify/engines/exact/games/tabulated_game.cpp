#include "verify/engines/exact/games/tabulated_game.hpp"

namespace nimprove::exact {

using solver::Heap;
using solver::NimValue;
using solver::ValueKind;

void TabulatedGame::reach(const Number& heap) {
  if (heap < table_->size() || table_->periodicity()) return;
  constexpr Heap bytes_per_heap = 6;  // While the table is moved to a larger place.
  if (!obstacle_to_period() && heap >= std::min(limits().max_heap, limits().memory / bytes_per_heap)) {
    table_->find_periodicity(limits());
    return;
  }
  limits().require_memory(within_reach(heap), bytes_per_heap, "the table of the game's values");
  table_->extend_to(within_reach(heap) + 1, limits());
}

Number TabulatedGame::value(ValueKind value_kind, const Number& heap) {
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
    const Cycle known = cycle(ValueKind::nim);
    const Number turns = known.turns_to(heap);
    found = table_->at(*(heap - turns * known.period).natural()) + turns * known.saltus;
  }
  return value_kind == ValueKind::nim ? found : std::min(found, Number(1));
}

Cycle TabulatedGame::find_cycle(ValueKind value_kind, const Limits& limits) {
  solver::Periodicity found = table_->find_periodicity(limits);
  if (value_kind == ValueKind::outcome) {
    if (!of_outcomes_) of_outcomes_ = table_->outcome_periodicity();
    found = *of_outcomes_;
  }
  return {{found.preperiod, found.period}, found.saltus};
}

std::optional<Cycle> TabulatedGame::shortcut_to(ValueKind value_kind, const Number& heap) {
  reach(heap);
  return table_->periodicity() ? std::optional(cycle(value_kind)) : std::nullopt;
}

void TabulatedGame::stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) {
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

void TabulatedGame::stream_cold(Heap end, const solver::BitSink& sink) {
  stream_values(ValueKind::outcome, 0, end, solver::packing_cold_heaps(sink));
}

solver::Peak TabulatedGame::highest_value(Heap from, Heap end) {
  solver::Peak peak{0, from};
  stream_values(ValueKind::nim, from, end, solver::raising(peak, from));
  return peak;
}

}  // namespace nimprove::exact
