// From one heap to the next, each interval of moves gains one option and loses one. So a tally of the options' values
// changes in few places, and the search for the mex resumes at the least value that has dropped out.
#include "solver/intervals.hpp"

#include <algorithm>
#include <bit>

namespace nimprove::solver {
namespace {

/// The first and last move of each interval.
std::vector<std::pair<Heap, Heap>> intervals_of(const Game& game) {
  std::vector<std::pair<Heap, Heap>> intervals;
  for (const Heap move : game.moves()) {
    if (intervals.empty() || intervals.back().second + 1 != move) intervals.emplace_back(move, move);
    intervals.back().second = move;
  }
  return intervals;
}

}  // namespace

std::size_t interval_count(const Game& game) { return intervals_of(game).size(); }

void interval_values(const Game& game, Heap count, const Limits& limits, const ValueSink& sink) {
  const auto intervals = intervals_of(game);
  const Heap size = std::bit_ceil(game.max_move() + 2);
  limits.require_memory(size + game.moves().size(), sizeof(NimValue), "the window of recent values");
  std::vector<NimValue> ring(size);
  std::vector<std::uint32_t> tally(game.moves().size() + 2);
  // In the sink convention every move has an option from the start, and the cells not yet written hold its value, 0.
  const bool sinks = game.convention() == Convention::sink;
  if (sinks) tally[0] = static_cast<std::uint32_t>(game.moves().size());
  NimValue mex = 0;
  const auto value_of = [&](Heap heap) -> NimValue {
    for (const auto& [first, last] : intervals) {
      if (heap < first && !sinks) break;
      ++tally[ring[(heap - first) & (size - 1)]];
      if (heap <= last && !sinks) break;
      const NimValue lost = ring[(heap - last - 1) & (size - 1)];
      if (--tally[lost] == 0) mex = std::min(mex, lost);
    }
    while (tally[mex] != 0) ++mex;
    if (sinks && heap == 0) return 0;
    return game.convention() == Convention::misere && heap < game.min_move() ? 1 : mex;
  };
  std::vector<NimValue> run;
  for (Heap heap = 0; heap < count;) {
    limits.checkpoint(heap);
    run.resize(std::min<Heap>(1024, count - heap));
    for (NimValue& value : run) {
      value = ring[heap & (size - 1)] = value_of(heap);
      ++heap;
    }
    sink(run);
  }
}

}  // namespace nimprove::solver
