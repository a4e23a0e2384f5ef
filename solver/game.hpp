// One subtraction game with finitely many moves, as the solver's methods take it.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "solver/interval.hpp"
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

/// Receives consecutive words of a bitmap, with heap x at bit `x % 64`.
using BitSink = std::function<void(std::span<const std::uint64_t>)>;

/// The nim-values of the heaps just below 0. The last is that of the heap -1.
using Seed = std::vector<NimValue>;

/// `value(x + period) == value(x) + saltus` for all `x >= preperiod`. The solver counts in `Heap`s, and the exact
/// evaluator in numbers of any size.
template <class Count>
struct BasicPeriodicity {
  Count preperiod = 0;
  Count period = 1;
  Count saltus = 0;

  /// The end of the first period.
  [[nodiscard]] Count horizon() const { return preperiod + period; }
  /// The whole periods by which `x` lies past the first one.
  [[nodiscard]] Count turns_to(const Count& x) const { return x > preperiod ? floor_div(x - preperiod, period) : 0; }
  /// One that is right for both. Neither may have a saltus.
  [[nodiscard]] BasicPeriodicity with(const BasicPeriodicity& other) const {
    return {std::max(preperiod, other.preperiod), lcm(period, other.period)};
  }
  friend bool operator==(const BasicPeriodicity&, const BasicPeriodicity&) = default;
};
using Periodicity = BasicPeriodicity<Heap>;

/// A finite set of moves, and a convention or a seed.
class Game {
 public:
  /// Repeated moves count once. Throws std::invalid_argument unless there is a move and all lie in 1..heap_ceiling-1.
  /// A seed needs normal play.
  explicit Game(std::vector<Heap> moves, Convention convention = Convention::normal, Seed seed = {});

  /// In increasing order.
  [[nodiscard]] std::span<const Heap> moves() const { return moves_; }
  [[nodiscard]] Heap min_move() const { return moves_.front(); }
  [[nodiscard]] Heap max_move() const { return moves_.back(); }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] Boundary boundary() const { return boundary_of(convention_); }

  [[nodiscard]] const Seed& seed() const { return seed_; }
  /// Whether the mex rule over the moves that fit into the heap gives every value.
  [[nodiscard]] bool is_plain() const { return boundary().is_plain() && seed_.empty(); }

  /// A game with the same values on heaps 0..last, and at most one move that none of them has.
  [[nodiscard]] Game up_to(Heap last) const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  std::vector<Heap> moves_;
  Convention convention_;
  Seed seed_;
};

}  // namespace nimprove::solver
