// The loop is limited by its loads, and by the one branch that ends it at a place that cannot be foreseen.
#include "solver/grid/kernel.hpp"

#include <array>
#include <bit>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/grid/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::grid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Set = const std::uint64_t*;

template <std::size_t Count>
HWY_INLINE std::uint64_t scan_sets(std::span<const Set, Count> sets, std::size_t block) {
  const hn::CappedTag<std::uint64_t, block_words> tag;
  const auto full = hn::Not(hn::Zero(tag));
  for (std::size_t first = block * block_words;; first += block_words) {
    std::uint64_t full_words = 0;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_words; lane += hn::Lanes(tag)) {
      auto any = hn::Zero(tag);
#pragma GCC unroll 4
      for (const Set set : sets) any = hn::Or(any, hn::LoadU(tag, set + first + lane));
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(tag, hn::Eq(any, full), bits.data());
      full_words |= std::uint64_t{bits[0]} << lane;
    }
    if (full_words == (1U << block_words) - 1) continue;
    const std::size_t word = first + static_cast<std::size_t>(std::countr_one(full_words));
    std::uint64_t met = 0;
#pragma GCC unroll 4
    for (const Set set : sets) met |= set[word];
    return word * 64 + static_cast<std::size_t>(std::countr_one(met));
  }
}

std::uint64_t scan(const Set* sets, std::size_t count, std::size_t block) {
  if (count == 3) return scan_sets(std::span<const Set, 3>(sets, 3), block);
  return count == 4 ? scan_sets(std::span<const Set, 4>(sets, 4), block) : scan_sets(std::span(sets, count), block);
}

FirstInNone scanner() { return &scan; }

}  // namespace nimprove::solver::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::grid {

HWY_EXPORT(scanner);

FirstInNone first_in_none() { return HWY_DYNAMIC_DISPATCH(scanner)(); }

}  // namespace nimprove::solver::grid
#endif
