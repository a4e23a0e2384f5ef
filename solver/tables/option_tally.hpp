// Computes heap after heap of a game whose moves may differ from one heap to the next.
//
// It keeps a tally of the values of the last heap's options, and changes it only where the next heap has other ones.
// So a heap costs as much as its moves have intervals, if the ends of those move slowly, and never more than its moves.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/limits.hpp"
#include "solver/value_counts.hpp"

namespace nimprove::solver {

/// The moves `first..last`, which are at least 1.
struct MoveRun {
  Heap first = 1;
  Heap last = 1;
};

class OptionTally {
 public:
  OptionTally(Convention convention, Seed seed);

  /// Those of the seed, and then those of the heaps from 0 on.
  [[nodiscard]] const std::vector<NimValue>& values() const { return values_; }
  [[nodiscard]] Heap size() const { return values_.size() - depth_; }
  [[nodiscard]] NimValue at(Heap heap) const { return values_[depth_ + heap]; }
  /// The ends of intervals and the options that have been gone through.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Computes the next heap. Its moves are in increasing order, do not overlap, and may be too long for it. `further`
  /// is the value of one more option, and at most 1 above some earlier value.
  void append(std::span<const MoveRun> moves, const Limits& limits, std::optional<NimValue> further = std::nullopt);

 private:
  void make_room(const Limits& limits);
  void retally();

  Boundary boundary_;
  std::size_t depth_;  // Of the seed.
  std::vector<NimValue> values_;
  NimValue greatest_ = 1;
  ValueCounts counts_{0};
  // Each has the start and the end of every interval of options, as places in `values_`, in increasing order.
  std::vector<Heap> tallied_;
  std::vector<Heap> wanted_;
  std::uint64_t work_ = 0;
  std::uint64_t next_checkpoint_ = 1 << 16;
};

}  // namespace nimprove::solver
