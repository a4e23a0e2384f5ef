// Nim sequences and periods of subtraction games. Link with nimprove::solver.
//
// Every function throws std::invalid_argument unless there is a move and all lie in 1..2^62-1, and std::runtime_error
// if it would pass 10^11 heaps or half of the memory. All may be called from several threads.
#pragma once

#include <cstdint>
#include <vector>

namespace nimprove {

enum class Play {
  normal,  ///< Who cannot move loses.
  misere,  ///< Who cannot move wins.
  sink,    ///< Every move is allowed from a heap of 1 or more, and heaps of 0 or less have value 0.
};

/// The least `period`, and then the least `preperiod`, with value(x + period) = value(x) for all x >= preperiod.
struct Periods {
  std::uint64_t preperiod = 0;
  std::uint64_t period = 1;
};

/// Of the heaps 0..count-1.
std::vector<std::uint32_t> nim_values(const std::vector<std::uint64_t>& moves, std::uint64_t count,
                                      Play play = Play::normal);

/// The heaps below `end` that the player to move loses.
std::vector<std::uint64_t> cold_heaps(const std::vector<std::uint64_t>& moves, std::uint64_t end,
                                      Play play = Play::normal);

/// They are certain: a whole window of the longest move has recurred.
Periods nim_periods(const std::vector<std::uint64_t>& moves, Play play = Play::normal);
Periods outcome_periods(const std::vector<std::uint64_t>& moves, Play play = Play::normal);

}  // namespace nimprove
