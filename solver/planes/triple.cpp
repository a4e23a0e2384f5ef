// Most games with three moves repeat within a few thousand heaps, where setting up the general search would cost more
// than the search. Here the planes of values 0 and 2 stay whole on the stack, word by word in turn, and
// plane 1 follows from plane 0.
// The sums of two moves are tried first, since one of them usually is a period; nothing is assumed, for every so often
// the last window is sought at all distances. What limits it is mispredicted branches: a typical game takes 20 words.
#include "solver/planes/triple.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "solver/planes/lane_history.hpp"

// The newer instruction sets also shift and count bits faster.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/planes/triple.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::planes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::int64_t capacity = 16384;  // Words of a plane: a million heaps.

/// The 64 bits from `heap` on, which may be negative.
Word bits_at(const Word* plane, std::int64_t heap) {
  const Word* const at = plane + 2 * (heap >> 6);
  return at[0] >> (heap & 63) | at[2] << 1 << (~heap & 63);
}

/// A word of each plane.
using Pair = Word __attribute__((vector_size(16)));

Pair load(const Word* at) {
  Pair pair;
  std::memcpy(&pair, at, sizeof pair);
  return pair;
}
void store(Pair pair, Word* at) { std::memcpy(at, &pair, sizeof pair); }
Pair read(const Tap& tap, const Word* at) {
  return load(at + 2 * tap.low) >> Word{tap.right} | load(at + 2 * tap.high) << Word{tap.left};
}

template <bool WithValues>
class Triple {
 public:
  // The array is written before it is read; clearing it would cost more than most games do.
  Triple(std::int64_t a, std::int64_t b, std::int64_t c) : a_(a), b_(b), c_(c), padding_((a + c) / 64 + 3) {
    // At this length, vectors are much faster than the instruction that a compiler would clear it with.
    const hn::CappedTag<Word, 4> tag;
    for (std::int64_t i = 0; i < 2 * padding_; i += 16) {
#pragma GCC unroll 8
      for (std::size_t j = 0; j < 16; j += hn::Lanes(tag)) hn::StoreU(hn::Zero(tag), tag, planes_.data() + i + j);
    }
  }

  std::optional<Periodicity> solve(std::int64_t most_words, bool wants_preperiod) {
    const auto found = [&](std::int64_t period) HWY_ATTR {
      return wants_preperiod ? with_preperiod(period) : Periodicity{0, static_cast<Heap>(period)};
    };
    most_words = std::min(most_words, capacity - padding_ - 2);
    std::int64_t next_search = a_ + b_ == c_ ? 8 * padding_ : 32 * padding_;
    for (std::int64_t goal = (b_ + 2 * c_) / 64 + 2; goal <= most_words; goal += 3 + goal / 4) {
      extend_to(goal);
      for (const std::int64_t sum : {a_ + b_, a_ + c_, b_ + c_}) {
        if (recurs(sum)) return found(stripped(sum));
      }
      if (goal < next_search) continue;
      next_search = goal + goal / 2;
      if (const std::int64_t distance = nearest_recurrence(); distance != 0) return found(distance);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const Word* zero() const { return planes_.data() + 2 * padding_; }
  [[nodiscard]] const Word* two() const { return zero() + 3; }

  /// Computes a word of plane 0 together with the word before it of plane 2. `Near` is the number of moves below 64, or
  /// 2 for more. Those act within a word, which `within` sees to.
  template <int Near, class Within>
  void extend_with(std::int64_t goal, const Within within) {
    const Tap a(static_cast<Heap>(a_));
    const Tap b(static_cast<Heap>(b_));
    const Tap c(static_cast<Heap>(c_));
    Word* at = planes_.data() + 2 * (padding_ + words_ + 1);
    Pair last = load(at - 2);
    Pair valued = valued_;
    for (Word* const end = planes_.data() + 2 * (padding_ + goal + 1); at < end; at += 2) {
      if (Near == 2) store(Pair{}, at);
      const Pair by_least = Near == 0 ? read(a, at) : last >> Word{a.right};
      last = within(~(by_least | read(b, at) | read(c, at) | valued));
      store(last, at);
      valued = __builtin_shufflevector(Pair{}, last | by_least | (Near == 0 ? Pair{} : last << Word{a.left}), 0, 2);
    }
    words_ = goal;
    valued_ = valued;
    store(Pair{}, at);
  }

  void extend_to(std::int64_t goal) {
    const std::array near{static_cast<unsigned>(a_), static_cast<unsigned>(b_),
                          static_cast<unsigned>(c_ < 64 ? c_ : b_)};
    if (a_ >= 64) return extend_with<0>(goal, [](Pair open) HWY_ATTR { return open; });
    if (b_ >= 64 && a_ >= 32)
      return extend_with<1>(goal, [&](Pair open) HWY_ATTR { return open & ~(open << Word{near[0]}); });
    if (b_ >= 64) return extend_with<1>(goal, [&](Pair open) HWY_ATTR { return alternate(open, near[0]); });
    if (b_ < 32)
      return extend_with<2>(goal, [&](Pair open) HWY_ATTR {
        return Pair{settle(open[0], near), settle(open[1], near)};
      });
    extend_with<2>(goal, [&](Pair open) HWY_ATTR {
      // The longer moves act only from the low half of a word on the high half.
      const Pair low = alternate(open, near[0], 32);
      return alternate(open & ~(low << Word{near[1]} | low << Word{near[2]}), near[0]);
    });
  }

  /// Whether the last max S heaps of both planes stand `distance` earlier too. Those decide all that follows.
  [[nodiscard]] bool recurs(std::int64_t distance) const {
    const auto shift = static_cast<unsigned>(-distance & 63);
    const Word* own = zero() + 2 * (words_ - 1);
    const Word* earlier = own + 2 * (-distance >> 6);
    for (std::int64_t left = c_;; left -= 64, own -= 2, earlier -= 2) {
      Word differing = own[0] ^ (earlier[0] >> shift | earlier[2] << 1 << (63 - shift));
      if (WithValues) differing |= own[3] ^ (earlier[3] >> shift | earlier[5] << 1 << (63 - shift));
      if (left <= 64) return differing >> (64 - left) == 0;
      if (differing != 0) return false;
    }
  }

  [[nodiscard]] std::int64_t stripped(std::int64_t period) const {
    for (auto rest = static_cast<std::uint32_t>(period); rest > 1;) {
      const std::uint32_t factor = least_factor[rest] == 0 ? rest : least_factor[rest];
      rest /= factor;
      if (const std::uint32_t shorter = static_cast<std::uint32_t>(period) / factor; recurs(shorter)) period = shorter;
    }
    return period;
  }

  /// The least distance at which the last window recurs, or 0. A few of its bits are compared at 64 distances at once.
  [[nodiscard]] std::int64_t nearest_recurrence() const {
    const std::int64_t end = 64 * words_;
    std::array<std::pair<std::int64_t, Word>, 8> probes{};  // How far before the end, and that bit inverted, 64 times.
    for (std::size_t i = 0; i < probes.size(); i += 2) {
      // The two sides of a change rule out the most.
      std::int64_t back = 1 + c_ * static_cast<std::int64_t>(i) / 8;
      const auto bit = [&] { return bits_at(zero(), end - back) & 1; };
      for (const Word first = bit(); back < c_ && bit() == first;) ++back;
      probes[i] = {back, bit() - 1};
      back = std::max<std::int64_t>(back - 1, 1);
      probes[i + 1] = {back, bit() - 1};
    }
    for (std::int64_t first = end - 64; first >= c_; first -= 64) {
      Word ends = ~Word{0};
      for (const auto& [back, inverted] : probes) ends &= bits_at(zero(), first - back) ^ inverted;
      for (; ends != 0; ends ^= std::bit_floor(ends)) {
        if (const std::int64_t distance = end - first - (63 - std::countl_zero(ends)); recurs(distance))
          return distance;
      }
    }
    return 0;
  }

  /// One past the last heap from `lowest` on at which the plane differs from itself a period later; else `lowest`.
  [[nodiscard]] std::int64_t repeats_from(const Word* plane, std::int64_t period, std::int64_t lowest) const {
    for (std::int64_t word = words_ - 1; 64 * word + 64 - period > lowest; --word) {
      const Word differing = plane[2 * word] ^ bits_at(plane, 64 * word - period);
      if (differing != 0) return std::max(64 * word + 64 - period - std::countl_zero(differing), lowest);
    }
    return lowest;
  }

  [[nodiscard]] Periodicity with_preperiod(std::int64_t period) const {
    // Where plane 0 differs, plane 1 does a heaps later.
    const std::int64_t preperiod = WithValues ? repeats_from(two(), period, repeats_from(zero(), period, -a_) + a_)
                                              : repeats_from(zero(), period, 0);
    return {static_cast<Heap>(preperiod), static_cast<Heap>(period)};
  }

  std::int64_t a_, b_, c_;
  std::int64_t padding_;      // Words of zeros before heap 0.
  std::int64_t words_ = -1;   // Of plane 2. Plane 0 has one more.
  Pair valued_{0, ~Word{0}};  // The heaps of the next pair of words that have a lower value, or are negative.
  std::array<Word, 2 * capacity> planes_;
};

}  // namespace

std::optional<Periodicity> solve_triple(const FewMoves& game, PeriodQuery query, Heap max_heap) {
  const std::int64_t a = game.moves[0], b = game.moves[1], c = game.moves[2];
  const auto words = static_cast<std::int64_t>(max_heap / 64);
  return query.value_kind == ValueKind::nim ? Triple<true>(a, b, c).solve(words, query.wants_preperiod)
                                            : Triple<false>(a, b, c).solve(words, query.wants_preperiod);
}

}  // namespace nimprove::solver::planes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::planes {

HWY_EXPORT(solve_triple);

std::optional<Periodicity> period_of_triple(const FewMoves& game, PeriodQuery query, Heap max_heap) {
  if (game.moves[2] != game.moves.back() || !boundary_of(query.convention).is_plain()) return std::nullopt;
  return HWY_DYNAMIC_DISPATCH(solve_triple)(game, query, max_heap);
}

}  // namespace nimprove::solver::planes
#endif
