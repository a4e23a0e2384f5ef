// Streams, counts and maximises the values of a range of heaps.
#include <fmt/format.h>

#include <bit>

#include "verify/queries/queries.hpp"

namespace nimprove::queries {
namespace {

/// Streaming this many heaps takes a moment, so no period is sought for fewer.
constexpr Heap short_stream = Heap{1} << 26;

std::optional<Periodicity> shortcut(SolvedGame& game, ValueKind value_kind, const Number& heap) {
  return heap > short_stream ? game.shortcut_to(value_kind, heap) : std::nullopt;
}

/// The heaps `from..end-1`, moved down by whole periods.
struct ShiftedRange {
  ShiftedRange(const std::optional<Periodicity>& cycle, const Number& first, const Number& last)
      : skipped(cycle ? cycle->turns_to(first) * cycle->period : 0),
        lift(cycle ? cycle->turns_to(first) * cycle->saltus : 0),
        from(exact::heap_count(first - skipped)),
        end(exact::heap_count(last + 1 - skipped)) {}

  Number skipped;
  Number lift;  // What the saltus has added to the values in the periods that are skipped.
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
    Heap count = 0;
    game.stream_cold(exact::heap_count(heaps), [&](auto words) { count += solver::population(words); });
    return Number(count);
  };
  const auto cycle = shortcut(game, ValueKind::outcome, end);
  if (!cycle || end <= cycle->horizon()) return direct(end);
  const Number turns = floor_div(end - cycle->preperiod, cycle->period);
  return direct(end - turns * cycle->period) + turns * (direct(cycle->horizon()) - direct(cycle->preperiod));
}

}  // namespace

void stream_values_between(SolvedGame& game, ValueKind value_kind, const Number& from, const Number& to,
                           const LiftedSink<solver::NimValue>& sink) {
  const ShiftedRange near(shortcut(game, value_kind, from), from, to);
  game.stream_values(value_kind, near.from, near.end, [&](auto run) { sink(run, near.lift); });
}

void stream_heaps_between(SolvedGame& game, Heaps which, const Number& from, const Number& to,
                          const std::function<void(const Number&)>& visitor,
                          const std::function<void(const Number&)>& start) {
  const ShiftedRange near(shortcut(game, ValueKind::outcome, from), from, to);
  if (start) start(which == Heaps::cold ? cold_below(game, from) : from - cold_below(game, from));
  Heap first = 0;
  game.stream_cold(near.end, [&](std::span<const std::uint64_t> words) {
    for (std::uint64_t word : words) {
      if (which == Heaps::hot) word = ~word;
      for (; word != 0 && first + 64 > near.from; word &= word - 1) {
        if (const Heap heap = first + static_cast<Heap>(std::countr_zero(word)); near.from <= heap && heap < near.end)
          visitor(near.skipped + heap);
      }
      first += 64;
    }
  });
}

void stream_remoteness_between(SolvedGame& game, const Number& from, const Number& to, const LiftedSink<Heap>& sink) {
  require_remoteness_within_reach(game, from);
  const ShiftedRange all(std::nullopt, from, std::min(to, Number(game.limits().max_heap - 1)));
  Heap heap = 0;
  game.stream_remoteness(all.end, [&](std::span<const Heap> run) {
    heap += run.size();
    if (heap > all.from) sink(run.last(std::min<Heap>(run.size(), heap - all.from)), 0);
  });
  require_remoteness_within_reach(game, to);
}

Number count_heaps(SolvedGame& game, Heaps which, const Number& from, const Number& to) {
  const Number cold = cold_below(game, to + 1) - cold_below(game, from);
  return which == Heaps::cold ? cold : to + 1 - from - cold;
}

Maximum highest_value(SolvedGame& game, const Number& from, const Number& to) {
  const auto cycle = shortcut(game, ValueKind::nim, to);
  const auto among = [&](const Number& first, const Number& last) {
    const ShiftedRange near(cycle, first, last);
    const solver::Peak peak = game.highest_value(near.from, near.end);
    return Maximum{near.lift + peak.value, near.skipped + peak.first_heap};
  };
  if (!cycle) return among(from, to);
  // Without a saltus the first period has it, and with one the last.
  const Maximum early = among(from, std::min(to, std::max(from, cycle->preperiod) + cycle->period));
  const Maximum late = cycle->saltus == 0 ? early : among(std::max(from, to - cycle->period), to);
  return late.value > early.value ? late : early;
}

Maximum highest_remoteness(SolvedGame& game, const Number& from, const Number& to) {
  require_remoteness_within_reach(game, to);
  Maximum best{0, from};
  Number heap = from;
  stream_remoteness_between(game, from, to, [&](std::span<const Heap> run, const Number& /*lift*/) {
    const auto highest = std::ranges::max_element(run);
    if (*highest > best.value) best = {*highest, heap + (highest - run.begin())};
    heap += run.size();
  });
  return best;
}

}  // namespace nimprove::queries
