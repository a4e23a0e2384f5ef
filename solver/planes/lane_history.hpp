// What one lane has computed, for the questions that are asked of one game at a time.
#pragma once

#include <bit>

#include "solver/planes/kernel.hpp"
#include "solver/planes/lanes.hpp"

namespace nimprove::solver::planes {

/// For each composite number, its least prime factor; 0 for the others.
inline constexpr auto least_factor = [] {
  std::array<std::uint8_t, 2 * FewMoves::longest + 1> table{};
  std::uint8_t* const entries = table.data();  // Each call would count against Clang's limit on a constant.
  for (std::size_t factor = 2, size = table.size(); factor * factor < size; ++factor) {
    for (std::size_t n = factor * factor; entries[factor] == 0 && n < size; n += factor)
      entries[n] = entries[n] == 0 ? static_cast<std::uint8_t>(factor) : entries[n];
  }
  return table;
}();

/// Places are counted in heaps, back from the newest. So the place 64 is the lowest bit of the newest word.
struct LaneHistory {
  using Place = std::int64_t;

  const Word* end;  ///< Just past the newest word of the first plane.
  Place row_size;   ///< From one word of a plane to the next.
  Place lanes;      ///< From a word of one plane to that of the next plane.
  Place window;     ///< The words that decide all that follows.

  /// The 64 bits from this place on, which is 65 or more.
  [[gnu::always_inline]] [[nodiscard]] Word bits_at(const Word* plane, Place place) const {
    const Word* const at = plane + row_size * (-place >> 6);
    return at[0] >> (-place & 63) | at[row_size] << 1 << ((place - 1) & 63);
  }

  /// A word of the window, with the bits that differ from those this many heaps earlier. They are 0 only if the window
  /// of each plane recurs.
  [[gnu::always_inline]] [[nodiscard]] std::pair<const Word*, Word> first_difference(Place distance) const {
    for (const Word* plane = end; plane != end + row_size; plane += lanes) {
      for (Place word = 1; word <= window; ++word) {
        const Word* const own = plane - word * row_size;
        if (const Word differing = *own ^ bits_at(plane, 64 * word + distance); differing != 0) return {own, differing};
      }
    }
    return {};
  }

  /// The least period, given one that is a sum of two moves.
  [[gnu::always_inline]] [[nodiscard]] std::uint32_t stripped(std::uint32_t period) const {
    for (std::uint32_t rest = period, failed = 0; rest > 1;) {
      const std::uint32_t factor = least_factor[rest] == 0 ? rest : least_factor[rest];
      rest /= factor;
      if (factor == failed) continue;
      if (first_difference(period / factor).second == 0) {
        period /= factor;
      } else {
        failed = factor;
      }
    }
    return period;
  }

  /// The least distance, up to this many words, at which the window recurs; or 0. A few of its bits are compared at 64
  /// distances at once. Where a distance passes those and fails, the bit that it fails at takes the place of one.
  [[gnu::always_inline]] [[nodiscard]] Place nearest_recurrence(Place words) const {
    struct Probe {
      const Word* at;  // The word that has the bit.
      unsigned shift;
      Word inverted;  // 64 times.
    };
    const auto probe_at = [&](const Word* at, unsigned shift) { return Probe{at, shift, (*at >> shift & 1) - 1}; };
    std::array<Probe, 8> probes{};
    for (unsigned i = 0; i < probes.size(); ++i) probes[i] = probe_at(end - row_size, 63 - 7 * i);
    for (Place back = row_size, farthest = 64, next = 0; farthest <= 64 * words; back += row_size, farthest += 64) {
      const auto agreeing = [&](const Probe& probe) {
        return (probe.at[-back] >> probe.shift | probe.at[row_size - back] << 1 << (63 - probe.shift)) ^ probe.inverted;
      };
      Word open = ~Word{0};
#pragma GCC unroll 8
      for (const Probe& probe : probes) open &= agreeing(probe);
      while (open != 0) {
        const Place distance = farthest - 63 + std::countl_zero(open);
        const auto [at, differing] = first_difference(distance);
        if (differing == 0) return distance;
        open &= agreeing(probes[static_cast<std::size_t>(next++) % probes.size()] =
                             probe_at(at, static_cast<unsigned>(std::countr_zero(differing))));
      }
    }
    return 0;
  }

  /// The nearest place whose bit differs from the one a period later, or `beyond` if none is nearer than that.
  [[gnu::always_inline]] [[nodiscard]] Place last_difference(Place plane, Place period, Place beyond) const {
    const Word* const own = end + plane * lanes;
    for (Place word = 1; 64 * word - 63 + period < beyond; ++word) {
      const Word differing = own[-word * row_size] ^ bits_at(own, 64 * word + period);
      if (differing != 0) return std::min(64 * word - 63 + period + std::countl_zero(differing), beyond);
    }
    return beyond;
  }
};

}  // namespace nimprove::solver::planes
