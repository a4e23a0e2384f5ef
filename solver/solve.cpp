#include "solver/solve.hpp"

#include <bit>

#include "solver/planes/lanes.hpp"
#include "solver/planes/stream.hpp"

namespace nimprove::solver {
namespace {

using planes::most_planes;
using planes::Stream;
using planes::Word;

/// With many planes and long moves, a byte per heap takes far less memory than a bit per heap and plane.
bool suits_planes(const Game& game, ValueKind value_kind) {
  constexpr Heap most_bits = Heap{1} << 31;
  const std::size_t planes = value_kind == ValueKind::outcome ? 1 : game.moves().size();
  return planes <= 16 || (planes <= most_planes && game.max_move() <= most_bits / planes);
}

/// The sieve holds all heaps. That is little more than a window of max S when the moves reach across the range.
bool suits_sieve(const Game& game, Heap end) {
  return game.seed().empty() && game.moves().size() > most_planes && game.max_move() >= end / 16;
}

/// Steps a stream through heaps 0..end-1. `visitor` gets the number of words in each step.
template <class Visitor>
void run_through(Stream& stream, Heap end, const Visitor& visitor) {
  while (64 * stream.size() < end) {
    const std::size_t count = std::min<Heap>((end + 63) / 64 - stream.size(), Stream::longest_step);
    stream.step(count);
    visitor(count);
  }
}

/// The bits of the word at `index` whose heaps lie in `from..end-1`.
Word mask_of(Heap index, Heap from, Heap end) {
  const auto below = [&](Heap heap) {
    return heap <= 64 * index ? 0 : heap - 64 * index >= 64 ? ~Word{0} : (Word{1} << heap % 64) - 1;
  };
  return below(end) & ~below(from);
}

}  // namespace

Periodicity periodicity(const Game& game, ValueKind value_kind, const Limits& limits) {
  if (const auto few = game.seed().empty() ? planes::FewMoves::of(game.moves()) : std::nullopt) {
    Periodicity found;
    planes::short_periods({&*few, 1}, {game.convention(), value_kind}, limits, {&found, 1});
    if (found.period != 0) return found;
  }
  if ((value_kind == ValueKind::outcome || !suits_planes(game, value_kind)) && has_long_intervals(game, value_kind))
    return interval_periodicity(game, value_kind, limits);
  // The search overshoots by a few words, which matters only under a tiny limit.
  const bool has_room = limits.max_heap >= 4096;
  return has_room && suits_planes(game, value_kind) ? planes::search_period(game, value_kind, limits)
                                                    : plain_periodicity(game, value_kind, limits);
}

void stream_cold(const Game& game, Heap end, const Limits& limits, const BitSink& sink) {
  const Game near = game.up_to(end);
  if (has_long_intervals(near, ValueKind::outcome))
    return interval_values(near, ValueKind::outcome, end, limits, packing_cold_heaps(sink));
  if (suits_sieve(near, end)) return sink(cold_heaps(near, end, limits, limits.jobs));
  Stream stream(near, ValueKind::outcome, limits);
  run_through(stream, end, [&](std::size_t count) {
    const std::span words(stream.end(0) - count, count);
    if (64 * stream.size() <= end) return sink(words);
    const Word last = words.back() & mask_of(stream.size() - 1, 0, end);
    sink(words.first(count - 1));
    sink({&last, 1});
  });
}

ValueSink packing_cold_heaps(const BitSink& sink) {
  return [&sink, words = std::vector<Word>()](std::span<const NimValue> run) mutable {
    words.assign((run.size() + 63) / 64, 0);
    for (std::size_t i = 0; i < run.size(); ++i) words[i / 64] |= Word{run[i] ^ 1U} << i % 64;
    sink(words);
  };
}

ValueSink raising(Peak& peak, Heap first) {
  return [&peak, heap = first](std::span<const NimValue> run) mutable {
    for (const NimValue value : run) {
      if (value > peak.value) peak = {value, heap};
      ++heap;
    }
  };
}

void stream_values(const Game& game, ValueKind value_kind, Heap from, Heap end, const Limits& limits,
                   const ValueSink& sink) {
  const Game near = game.up_to(end);
  Heap heap = 0;
  const auto clipped = [&](std::span<const NimValue> run) {
    const Heap first = std::exchange(heap, heap + run.size());
    if (heap > from) sink(run.first(std::min(heap, end) - first).subspan(std::max(first, from) - first));
  };
  std::vector<NimValue> values;
  if (value_kind == ValueKind::outcome) {
    stream_cold(near, end, limits, [&](std::span<const Word> words) {
      for (std::size_t first = 0; first < words.size(); first += Stream::longest_step) {
        const std::span some = words.subspan(first, std::min(Stream::longest_step, words.size() - first));
        values.resize(64 * some.size());
        if (heap + values.size() > from) planes::expand(some.data(), 0, 1, some.size(), values.data());
        clipped(values);
      }
    });
  } else if (suits_planes(near, value_kind)) {
    Stream stream(near, value_kind, limits);
    run_through(stream, end, [&](std::size_t count) {
      if (64 * stream.size() <= from) return;
      heap = 64 * (stream.size() - count);
      stream.expand(count, values);
      clipped(values);
    });
  } else if (has_long_intervals(near, value_kind)) {
    interval_values(near, value_kind, end, limits, clipped);
  } else if (suits_sieve(near, end)) {
    clipped(sieved_values(near, end, limits, limits.jobs));
  } else {
    plain_values(near, value_kind, end, limits, clipped);
  }
}

Peak highest_value(const Game& game, Heap from, Heap end, const Limits& limits) {
  const Game near = game.up_to(end);
  Peak peak{0, from};
  if (!suits_planes(near, ValueKind::nim)) {
    stream_values(near, ValueKind::nim, from, end, limits, raising(peak, from));
    return peak;
  }
  Stream stream(near, ValueKind::nim, limits);
  while (64 * stream.size() < end && peak.value < stream.planes()) {  // No value is above the number of planes.
    const std::size_t count = std::min<Heap>((end + 63) / 64 - stream.size(), Stream::longest_step);
    stream.step(count);
    for (std::size_t back = count; back > 0 && 64 * stream.size() > from; --back) {
      Word higher = ~Word{0};
      for (std::size_t plane = 0; plane <= peak.value && plane < stream.planes(); ++plane)
        higher &= ~*(stream.end(plane) - back);
      if (higher == 0) continue;
      higher &= mask_of(stream.size() - back, from, end);
      while (higher != 0 && peak.value < stream.planes()) {
        peak = {peak.value + 1, 64 * (stream.size() - back) + static_cast<Heap>(std::countr_zero(higher))};
        if (peak.value < stream.planes()) higher &= ~*(stream.end(peak.value) - back);
      }
    }
  }
  return peak;
}

}  // namespace nimprove::solver
