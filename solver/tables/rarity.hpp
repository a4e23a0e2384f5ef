// Sorts the heaps of a splitting game into common and rare ones, after Berlekamp, Conway and Guy's "sparse space".
//
// In many games nearly all values have an odd number of the bits of some mask. The nim-sum of two such has an even
// number. So a split with an odd value must have a part that is rare, and there are few of those to try. In some games
// the heap's own parity counts as one more bit. Any choice of mask is right; a good one is fast.
#pragma once

#include <span>
#include <vector>

#include "solver/tables/split_kernel.hpp"

namespace nimprove::solver::splits {

class Rarity {
 public:
  /// `taken` has the numbers of tokens that a move may take before it splits the rest.
  explicit Rarity(std::vector<Heap> taken) : taken_(std::move(taken)) {}

  /// Takes in the heaps that are new, and chooses the mask that leaves the fewest rare ones.
  void update(std::span<const Value> values);

  /// Those up to the last update, from 1 on, in increasing order.
  [[nodiscard]] const std::vector<Heap>& rare_heaps() const { return rare_; }
  [[nodiscard]] bool is_rare(Heap heap, Value value) const { return parity(heap, value) != common_parity_; }
  /// If so, no two common heaps with this sum have values with this nim-sum.
  [[nodiscard]] bool needs_rare_part(Heap total, Value value) const { return parity(total, value); }

 private:
  /// The heap's parity is the lowest bit, and the value has the others.
  static std::size_t key(Heap heap, Value value) { return 2 * std::size_t{value} + heap % 2; }
  [[nodiscard]] bool parity(Heap heap, Value value) const { return __builtin_parityll(key(heap, value) & mask_) != 0; }

  std::vector<Heap> taken_;
  std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(2);  // By key. The size is a power of two.
  Heap counted_ = 1;
  std::size_t mask_ = 0;
  bool common_parity_ = true;
  std::vector<Heap> rare_;
};

}  // namespace nimprove::solver::splits
