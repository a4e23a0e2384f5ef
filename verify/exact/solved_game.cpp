#include "verify/exact/solved_game.hpp"

#include <fmt/format.h>

#include "solver/plain.hpp"
#include "solver/remoteness.hpp"

namespace nimprove::exact {

using solver::Heap;
using solver::NimValue;
using solver::Reading;

solver::Game SolvedGame::rules_up_to(Heap last) const {
  std::vector<Heap> moves;
  moves.reserve(moves_.size());
  for (const Number& move : moves_) moves.push_back(std::min(move.natural().value_or(last + 1), last + 1));
  return solver::Game(std::move(moves), convention_);
}

const solver::Game& SolvedGame::rules() {
  if (moves_.back() >= solver::heap_ceiling) throw Undecided("a move is 2^62 or more, which is too large to solve");
  if (!rules_) rules_ = rules_up_to(solver::heap_ceiling);
  return *rules_;
}

void SolvedGame::seek_period(Reading reading, const solver::Limits& limits) {
  Known& mine = known(reading);
  if (mine.periodicity) return;
  if (limits.max_heap <= mine.searched) {
    throw Undecided(fmt::format("no period found in the first {} heaps; see --max-heap", mine.searched));
  }
  try {
    mine.periodicity = solver::plain_periodicity(rules(), reading, limits);
  } catch (const Undecided&) {
    mine.searched = limits.max_heap;
    throw;
  }
}

Rhythm SolvedGame::rhythm(Reading reading) {
  seek_period(reading, meter_.limits());
  return {known(reading).periodicity->preperiod, known(reading).periodicity->period};
}

/// The length to which a table of `held` items grows so as to hold `heap`. It doubles, so that a scan stays linear.
Heap SolvedGame::room_for(const Number& heap, std::size_t held, std::size_t item_size) {
  constexpr Heap least_length = 256;
  const solver::Limits& limits = meter_.limits();
  if (heap >= limits.max_heap) {
    throw Undecided(fmt::format("heap {:.40} is beyond the {} heaps that may be computed; see --max-heap", heap.str(),
                                limits.max_heap));
  }
  const Heap needed = *heap.natural() + 1;
  limits.require_memory(needed, item_size, "the table of the game's values");
  return std::max(needed, std::min(std::max(2 * held, least_length), limits.memory / item_size));
}

NimValue SolvedGame::distant_value(Reading reading, const Number& heap) {
  constexpr Heap near = 1 << 16;  // Below this, computing up to the heap is cheaper than seeking a period.
  Known& mine = known(reading);
  if (!mine.periodicity && heap > near) {
    solver::Limits limits = meter_.limits();
    const bool within_reach = heap < std::min(limits.max_heap, limits.memory / sizeof(NimValue));
    if (within_reach) limits.max_heap = *heap.natural();
    try {
      seek_period(reading, limits);
    } catch (const Undecided&) {
      if (!within_reach) throw;
    }
  }
  Number index = heap;
  if (const auto& cycle = mine.periodicity; cycle && heap >= cycle->preperiod) {
    index = cycle->preperiod + mod(heap - cycle->preperiod, cycle->period);
  }
  if (index >= mine.table.size()) {
    const Heap length = room_for(index, mine.table.size(), sizeof(NimValue));
    mine.table = {};
    mine.table.reserve(length);
    solver::plain_values(rules_up_to(length), reading, length, meter_.limits(), [&](std::span<const NimValue> run) {
      mine.table.insert(mine.table.end(), run.begin(), run.end());
    });
  }
  return mine.table[*index.natural()];
}

Number SolvedGame::remoteness(const Number& heap) {
  if (heap >= remoteness_.size()) {
    const Heap length = room_for(heap, remoteness_.size(), sizeof(Heap));
    remoteness_ = {};
    remoteness_.reserve(length);
    solver::remoteness_values(rules_up_to(length), length, meter_.limits(), [&](std::span<const Heap> run) {
      remoteness_.insert(remoteness_.end(), run.begin(), run.end());
    });
  }
  return remoteness_[*heap.natural()];
}

}  // namespace nimprove::exact
