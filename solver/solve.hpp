// What the other layers ask of the solver: values, cold heaps and periods. Each function picks the fastest method for
// the game.
#pragma once

#include <utility>

#include "solver/methods.hpp"
#include "solver/planes/kernel.hpp"

namespace nimprove::solver {

/// The least period and preperiod. They are certain: a whole window of max S values has recurred.
Periodicity periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

/// Streams the values of heaps `from..end-1`.
void stream_values(const Game& game, ValueKind value_kind, Heap from, Heap end, const Limits& limits,
                   const ValueSink& sink);

/// Streams the P-positions among heaps 0..end-1.
void stream_cold(const Game& game, Heap end, const Limits& limits, const BitSink& sink);

struct Peak {
  Heap value = 0;
  Heap first_heap = 0;
};

/// Takes the values of the heaps from `first` on, and raises the peak to each that is higher.
ValueSink raising(Peak& peak, Heap first);

/// Takes outcomes from heap 0 on, and passes on the P-positions. Each run but the last must fill whole words.
ValueSink packing_cold_heaps(const BitSink& sink);

using planes::population;

/// The largest nim-value among heaps `from..end-1`, of which there must be one.
Peak highest_value(const Game& game, Heap from, Heap end, const Limits& limits);

/// Finds the remoteness of a heap from those of its options. The parity of each tells its outcome: the players
/// alternate, and the convention says who wins at the end.
class OptionLengths {
 public:
  explicit OptionLengths(Boundary boundary) : cold_parity_(boundary.end_value) {}

  void add(Heap option) {
    if (option % 2 == cold_parity_) quickest_win_ = std::min(quickest_win_, option + 1);
    slowest_loss_ = std::max(slowest_loss_, option + 1);
  }
  /// With no option it is 0.
  [[nodiscard]] Heap remoteness() const { return quickest_win_ < heap_ceiling ? quickest_win_ : slowest_loss_; }

 private:
  Heap cold_parity_;
  Heap quickest_win_ = heap_ceiling;
  Heap slowest_loss_ = 0;
};

using RemotenessSink = std::function<void(std::span<const Heap>)>;

/// Streams the remoteness of heaps 0..count-1 in consecutive runs. A heap of a seed counts as a heap of Nim.
void remoteness_values(const Game& game, Heap count, const Limits& limits, const RemotenessSink& sink);

// Misère sums, by computing every position that can be reached.

/// The positions of one component, numbered so that options come before their position. Play starts at the last.
struct PositionGraph {
  Heap heaps = 1;                         ///< The first nodes are the heaps 0, 1, ... of a subtraction game.
  std::vector<Heap> moves;                ///< Its moves, in increasing order.
  std::vector<std::vector<Heap>> listed;  ///< The options of each further node.

  [[nodiscard]] Heap size() const { return heaps + listed.size(); }

  template <class Visitor>
  void for_each_option(Heap node, const Visitor& visitor) const {
    if (node >= heaps) return static_cast<void>(std::ranges::for_each(listed[node - heaps], visitor));
    for (auto move = moves.begin(); move != moves.end() && *move <= node; ++move) visitor(node - *move);
  }
};

/// The product of the components' sizes may be at most this, and that times the options of one position 100 times this.
inline constexpr Heap most_misere_positions = 100'000'000;
LimitReached too_many_misere_positions();

struct MisereResult {
  NimValue value = 0;  ///< 1 for a position with no move, and otherwise the mex. The player to move loses if it is 0.
  std::vector<std::pair<std::size_t, std::size_t>> winning_moves;  ///< A component, and the place of its option.
};

MisereResult search_misere_sum(std::span<const PositionGraph> components, const Limits& limits);

}  // namespace nimprove::solver
