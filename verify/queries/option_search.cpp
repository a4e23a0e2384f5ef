#include "verify/queries/option_search.hpp"

namespace nimprove::queries {
namespace {

using exact::Cycle;
using exact::SolvedGame;

Number value_of(SolvedGame& game, const Number& heap) {
  return heap < 0 ? *game.value_below_zero(heap) : game.value(solver::ValueKind::nim, heap);
}

/// With a saltus, each heap of the first period leads to at most one heap of a given value. In decreasing order.
std::vector<Number> heaps_with_value(SolvedGame& game, const Cycle& cycle, const Number& wanted) {
  std::vector<Number> heaps;
  for (Number heap = -Number(game.seed().size()); heap < cycle.horizon(); heap += 1) {
    const Number turns = (wanted - value_of(game, heap)) / cycle.saltus;
    if (turns == 0 || (heap >= cycle.start && turns > 0 && turns.is_integer()))
      heaps.push_back(heap + turns * cycle.period);
  }
  std::ranges::sort(heaps, std::greater());
  return heaps;
}

void add_splits(SolvedGame& game, const Number& heap, const std::optional<Cycle>& cycle, const Number& wanted,
                OptionsFound& found) {
  constexpr int most_tried = 1 << 20;
  const exact::Splits splits = game.splits_of(heap);
  for (const Number& total : splits.totals) {
    const Number half = floor_div(splits.unequal_parts ? total - 1 : total, 2);
    const Number last = cycle && half > most_tried ? std::min(half, cycle->horizon()) : half;
    const std::size_t before = found.splits.size();
    for (Number part = 1; part <= last; part += 1) {
      if (mod(part, 4096) == 0) game.limits().require_time();
      if (bit_xor(value_of(game, part), value_of(game, total - part)) == wanted)
        found.splits.emplace_back(part, total - part);
    }
    // Without a saltus, moving a period from one part to the other keeps the value.
    if (last < half && (cycle->saltus != 0 || found.splits.size() > before)) found.omits_splits = true;
  }
}

}  // namespace

OptionsFound options_with_value(SolvedGame& game, const Number& heap, const Number& wanted) {
  OptionsFound found;
  const std::optional<Cycle> cycle = game.shortcut_to(solver::ValueKind::nim, heap);
  const bool grows = cycle && cycle->saltus != 0;
  const std::vector<Number> candidates = grows ? heaps_with_value(game, *cycle, wanted) : std::vector<Number>();
  game.for_each_option(heap, [&](const Number& lowest, const Number& highest) {
    for (const Number& option : candidates) {
      if (lowest <= option && option <= highest) found.heaps.push_back(option);
    }
    for (Number option = highest; !grows && option >= lowest; option -= 1) {
      if (value_of(game, option) == wanted) found.heaps.push_back(option);
    }
  });
  add_splits(game, heap, cycle, wanted, found);
  return found;
}

}  // namespace nimprove::queries
