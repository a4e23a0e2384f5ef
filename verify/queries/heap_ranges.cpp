#include "verify/queries/heap_ranges.hpp"

#include <fmt/format.h>

#include <bit>

#include "solver/remoteness.hpp"
#include "solver/solve.hpp"

namespace nimprove::queries {
namespace {

using solver::Heap;
using solver::ValueKind;

/// Streaming this many heaps takes a moment, so no period is sought for fewer.
constexpr Heap short_stream = Heap{1} << 26;

std::optional<exact::Periodicity> shortcut(SolvedGame& game, ValueKind value_kind, const Number& heap) {
  return heap > short_stream ? game.shortcut_to(value_kind, heap) : std::nullopt;
}

/// The heaps `from..end-1`, moved down by whole periods.
struct ShiftedRange {
  ShiftedRange(const SolvedGame& game, const std::optional<exact::Periodicity>& cycle, const Number& first,
               const Number& last)
      : skipped(cycle && first > cycle->start ? floor_div(first - cycle->start, cycle->period) * cycle->period : 0),
        rules(game.rules_below(last + 1 - skipped)),
        from(*(first - skipped).natural()),
        end(*(last + 1 - skipped).natural()) {}

  Number skipped;
  solver::Game rules;
  Heap from;
  Heap end;
};

void require_remoteness_within_reach(const SolvedGame& game, const Number& heap) {
  if (heap < game.limits().max_heap) return;
  throw exact::Undecided(
      fmt::format("remoteness has no period, and heap {} is beyond the {} heaps that may be computed; see --max-heap",
                  heap.brief(), game.limits().max_heap));
}

Number cold_below(SolvedGame& game, const Number& end) {
  const auto direct = [&](const Number& heaps) {
    const solver::Game rules = game.rules_below(heaps);
    return Number(solver::cold_count(rules, *heaps.natural(), game.limits()));
  };
  const auto cycle = shortcut(game, ValueKind::outcome, end);
  if (!cycle || end <= cycle->horizon()) return direct(end);
  const Number turns = floor_div(end - cycle->start, cycle->period);
  return direct(end - turns * cycle->period) + turns * (direct(cycle->horizon()) - direct(cycle->start));
}

}  // namespace

void stream_values_between(SolvedGame& game, ValueKind value_kind, const Number& from, const Number& to,
                           const solver::ValueSink& sink) {
  const ShiftedRange near(game, shortcut(game, value_kind, from), from, to);
  solver::stream_values(near.rules, value_kind, near.from, near.end, game.limits(), sink);
}

void stream_cold_between(SolvedGame& game, const Number& from, const Number& to,
                         const std::function<void(const Number&)>& start,
                         const std::function<void(const Number&)>& visitor) {
  const ShiftedRange near(game, shortcut(game, ValueKind::outcome, from), from, to);
  start(cold_below(game, from));
  Heap first = 0;
  solver::stream_cold(near.rules, near.end, game.limits(), [&](std::span<const std::uint64_t> words) {
    for (std::uint64_t word : words) {
      for (; word != 0 && first + 64 > near.from; word &= word - 1) {
        if (const Heap heap = first + static_cast<Heap>(std::countr_zero(word)); heap >= near.from)
          visitor(near.skipped + heap);
      }
      first += 64;
    }
  });
}

void stream_remoteness_between(SolvedGame& game, const Number& from, const Number& to,
                               const std::function<void(std::span<const Heap>)>& sink) {
  require_remoteness_within_reach(game, from);
  const ShiftedRange all(game, std::nullopt, from, std::min(to, Number(game.limits().max_heap - 1)));
  Heap heap = 0;
  solver::remoteness_values(all.rules, all.end, game.limits(), [&](std::span<const Heap> run) {
    heap += run.size();
    if (heap > all.from) sink(run.last(std::min<Heap>(run.size(), heap - all.from)));
  });
  require_remoteness_within_reach(game, to);
}

Number count_cold(SolvedGame& game, const Number& from, const Number& to) {
  return cold_below(game, to + 1) - cold_below(game, from);
}

Maximum highest_value(SolvedGame& game, const Number& from, const Number& to) {
  const auto cycle = shortcut(game, ValueKind::nim, to);
  const ShiftedRange near(game, cycle, from, cycle ? std::min(to, std::max(from, cycle->start) + cycle->period) : to);
  const solver::Peak peak = solver::highest_value(near.rules, near.from, near.end, game.limits());
  return {peak.value, near.skipped + peak.first_heap};
}

Maximum highest_remoteness(SolvedGame& game, const Number& from, const Number& to) {
  require_remoteness_within_reach(game, to);
  Maximum best{0, from};
  Number heap = from;
  stream_remoteness_between(game, from, to, [&](std::span<const Heap> run) {
    const auto highest = std::ranges::max_element(run);
    if (*highest > best.value) best = {*highest, heap + (highest - run.begin())};
    heap += run.size();
  });
  return best;
}

}  // namespace nimprove::queries
