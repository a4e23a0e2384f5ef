#include "solver/tables/rarity.hpp"

#include <algorithm>
#include <bit>

namespace nimprove::solver::splits {
namespace {

/// The Walsh–Hadamard transform: for each mask, the count of the keys with even parity less that of those with odd.
std::vector<std::int64_t> biases(std::vector<std::int64_t> counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t key = 0; key < counts.size(); ++key) {
      if ((key & bit) != 0) continue;
      const std::int64_t with_bit = counts[key | bit];
      counts[key | bit] = counts[key] - with_bit;
      counts[key] += with_bit;
    }
  }
  return counts;
}

}  // namespace

void Rarity::update(std::span<const Value> values) {
  Heap unsorted = counted_;
  for (; counted_ < values.size(); ++counted_) {
    const std::size_t own = key(counted_, values[counted_]);
    if (own >= counts_.size()) counts_.resize(std::bit_ceil(own + 1));
    ++counts_[own];
  }
  // A common heap's own value must need a rare part. With the heap's parity in the mask, that depends on the number of
  // tokens taken, so all those must have one parity.
  const auto is_odd = [](Heap taken) { return taken % 2 == 1; };
  const bool takes_odd = std::ranges::any_of(taken_, is_odd);
  const bool may_count_heap = !takes_odd || std::ranges::all_of(taken_, is_odd);
  const auto parity_for = [&](std::size_t mask) { return mask % 2 == 0 || !takes_odd; };
  const std::vector<std::int64_t> bias = biases(counts_);
  const auto score = [&](std::size_t mask) { return parity_for(mask) ? -bias[mask] : bias[mask]; };
  for (std::size_t mask = 0; mask < bias.size(); mask += may_count_heap ? 1 : 2) {
    if (score(mask) <= score(mask_)) continue;
    mask_ = mask;
    common_parity_ = parity_for(mask);
    unsorted = 1;
    rare_.clear();
  }
  for (; unsorted < values.size(); ++unsorted) {
    if (is_rare(unsorted, values[unsorted])) rare_.push_back(unsorted);
  }
}

}  // namespace nimprove::solver::splits
