// How the sieve takes a convention into account: it only keeps some of the first heaps from having the value 0.
#pragma once

#include <algorithm>

#include "solver/game.hpp"

namespace nimprove::solver::sieve {

/// The heaps begin..end-1.
struct HeapRange {
  Heap begin = 0;
  Heap end = 0;
};

/// The heaps below `count` that act as if they had one more option, of value 0.
inline HeapRange never_cold(const Game& game, Heap count) {
  switch (game.convention()) {
    case Convention::misere: return {0, std::min(game.min_move(), count)};
    case Convention::sink: return {1, std::min(game.max_move(), count)};
    case Convention::normal: break;
  }
  return {};
}

}  // namespace nimprove::solver::sieve
