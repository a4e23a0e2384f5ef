// The definitions of the games, written as directly as possible and sharing nothing with solver/.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <vector>

#include "solver/game.hpp"

namespace nimprove::test {

using solver::Convention;
using solver::Heap;

/// The heaps that one move leads to. In the sink convention all those below 0 are the heap 0.
inline std::vector<Heap> options_of(const std::vector<Heap>& moves, Convention convention, Heap heap) {
  std::vector<Heap> options;
  for (const Heap move : moves) {
    if (move <= heap || (convention == Convention::sink && heap > 0)) options.push_back(heap - std::min(move, heap));
  }
  return options;
}

inline std::vector<Heap> brute_values(const std::vector<Heap>& moves, Convention convention, Heap count) {
  std::vector<Heap> values;
  for (Heap heap = 0; heap < count; ++heap) {
    std::set<Heap> seen;
    for (const Heap option : options_of(moves, convention, heap)) seen.insert(values[option]);
    Heap mex = seen.empty() && convention == Convention::misere ? 1 : 0;
    while (seen.contains(mex)) ++mex;
    values.push_back(mex);
  }
  return values;
}

inline std::vector<Heap> brute_remoteness(const std::vector<Heap>& moves, Convention convention, Heap count) {
  const std::vector<Heap> values = brute_values(moves, convention, count);
  std::vector<Heap> lengths;
  for (Heap heap = 0; heap < count; ++heap) {
    std::set<Heap> considered;
    for (const Heap option : options_of(moves, convention, heap)) {
      if (values[heap] == 0 || values[option] == 0) considered.insert(lengths[option]);
    }
    lengths.push_back(considered.empty() ? 0 : 1 + (values[heap] == 0 ? *considered.rbegin() : *considered.begin()));
  }
  return lengths;
}

inline std::vector<Heap> outcomes_of(std::vector<Heap> values) {
  for (Heap& value : values) value = std::min<Heap>(value, 1);
  return values;
}

inline std::vector<Heap> random_moves(std::mt19937& random, Heap most_moves, Heap largest) {
  std::vector<Heap> moves(1 + random() % most_moves);
  for (Heap& move : moves) move = 1 + random() % largest;
  return moves;
}

inline Convention random_convention(std::mt19937& random) { return static_cast<Convention>(random() % 3); }

}  // namespace nimprove::test
