// One subtraction game with finitely many moves, as the solver's methods take it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/ruleset.hpp"

namespace nimprove::solver {

using Heap = std::uint64_t;
using NimValue = std::uint32_t;

/// Heaps and moves stay below this, so that the sum of two never overflows.
inline constexpr Heap heap_ceiling = Heap{1} << 62;

/// What is read off each heap: its nim-value, or its outcome (0 for P, 1 for N).
enum class ValueKind { nim, outcome };

/// Receives consecutive runs of values.
using ValueSink = std::function<void(std::span<const NimValue>)>;

/// `value(x + period) == value(x)` for all `x >= preperiod`.
struct Periodicity {
  Heap preperiod = 0;
  Heap period = 1;
  friend bool operator==(const Periodicity&, const Periodicity&) = default;
};

/// A finite set of moves and a convention.
class Game {
 public:
  /// Repeated moves count once. Throws std::invalid_argument unless there is a move and all lie in 1..heap_ceiling-1.
  explicit Game(std::vector<Heap> moves, Convention convention = Convention::normal);

  /// In increasing order.
  [[nodiscard]] std::span<const Heap> moves() const { return moves_; }
  [[nodiscard]] Heap min_move() const { return moves_.front(); }
  [[nodiscard]] Heap max_move() const { return moves_.back(); }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] Boundary boundary() const { return boundary_of(convention_); }

  /// A game with the same values on heaps 0..last, and no move above `last + 1`.
  [[nodiscard]] Game up_to(Heap last) const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  std::vector<Heap> moves_;
  Convention convention_;
};

}  // namespace nimprove::solver
