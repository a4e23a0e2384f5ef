// Most games with three moves repeat within a few thousand heaps, where setting up the general search would cost more
// than the search. Here the planes of values 0 and 2 stay whole on the stack, and plane 1 follows from plane 0.
// The sums of two moves are tried first, since one of them usually is a period; nothing is assumed, for every so often
// the last window is sought at all distances. What limits it is mispredicted branches: a typical game takes 20 words.
#include <algorithm>
#include <array>
#include <bit>

#include "solver/planes/kernel.hpp"
#include "solver/planes/period.hpp"

namespace nimprove::solver::planes {
namespace {

constexpr std::int64_t largest_move = 8192;
constexpr std::int64_t capacity = 16384;  // Words of a plane: a million heaps.

/// For each composite number, its least prime factor; 0 for the others.
constexpr auto least_factor = [] {
  std::array<std::uint8_t, 2 * largest_move + 1> table{};
  for (std::size_t factor = 128; factor >= 2; --factor) {
    for (std::size_t n = factor * factor; n < table.size(); n += factor) table[n] = static_cast<std::uint8_t>(factor);
  }
  return table;
}();

/// The 64 bits from `heap` on, which may be negative.
Word bits_at(const Word* plane, std::int64_t heap) {
  const Word* const at = plane + (heap >> 6);
  return at[0] >> (heap & 63) | at[1] << 1 << (~heap & 63);
}

template <bool WithValues>
class Triple {
 public:
  // The arrays are written before they are read; clearing them would cost more than most games do.
  Triple(std::int64_t a, std::int64_t b, std::int64_t c) : a_(a), b_(b), c_(c), padding_((a + c) / 64 + 3) {
    std::fill_n(zero_words_.begin(), padding_, 0);
    std::fill_n(two_words_.begin(), padding_, 0);
  }

  std::optional<Periodicity> solve(std::int64_t most_words) {
    most_words = std::min(most_words, capacity - padding_ - 1);
    std::int64_t next_search = 8 * padding_;
    for (std::int64_t goal = (b_ + 2 * c_) / 64 + 2; goal <= most_words; goal += 2 + goal / 4) {
      extend_to(goal);
      for (const std::int64_t sum : {a_ + b_, a_ + c_, b_ + c_}) {
        if (recurs(sum)) return with_preperiod(stripped(sum));
      }
      if (goal < next_search) continue;
      next_search = goal + goal / 2;
      if (const std::int64_t distance = nearest_recurrence(); distance != 0) return with_preperiod(distance);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const Word* zero() const { return zero_words_.data() + padding_; }
  [[nodiscard]] const Word* two() const { return two_words_.data() + padding_; }

  template <class Within>
  void extend_with(std::int64_t goal, const Within within) {
    const Tap a(static_cast<Heap>(a_));
    const Tap b(static_cast<Heap>(b_));
    const Tap c(static_cast<Heap>(c_));
    for (std::int64_t i = padding_ + words_; i < padding_ + goal; ++i) {
      Word* const cold = zero_words_.data() + i;
      Word* const twos = two_words_.data() + i;
      *cold = 0;
      *cold = within(~(a.read(cold) | b.read(cold) | c.read(cold)));
      if (!WithValues) continue;
      *twos = 0;
      *twos = within(~(*cold | a.read(cold) | a.read(twos) | b.read(twos) | c.read(twos)));
    }
    words_ = goal;
    zero_words_[static_cast<std::size_t>(padding_ + goal)] = two_words_[static_cast<std::size_t>(padding_ + goal)] = 0;
  }

  void extend_to(std::int64_t goal) {
    const std::array near{static_cast<unsigned>(a_), static_cast<unsigned>(b_),
                          static_cast<unsigned>(c_ < 64 ? c_ : b_)};
    if (a_ >= 64) return extend_with(goal, [](Word open) { return open; });
    if (b_ >= 64) return extend_with(goal, [&](Word open) { return alternate(open, near[0]); });
    extend_with(goal, [&](Word open) { return settle(open, near); });
  }

  /// Whether the last max S heaps of both planes stand `distance` earlier too. Those decide all that follows.
  [[nodiscard]] bool recurs(std::int64_t distance) const {
    for (std::int64_t word = words_ - 1; 64 * (words_ - 1 - word) < c_; --word) {
      Word differing = zero()[word] ^ bits_at(zero(), 64 * word - distance);
      if (WithValues) differing |= two()[word] ^ bits_at(two(), 64 * word - distance);
      if (differing != 0) return 64 * (words_ - 1 - word) + std::countl_zero(differing) >= c_;
    }
    return true;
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
      const Word differing = plane[word] ^ bits_at(plane, 64 * word - period);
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
  std::int64_t padding_;  // Words of zeros before heap 0.
  std::int64_t words_ = 0;
  std::array<Word, capacity> zero_words_;
  std::array<Word, capacity> two_words_;
};

}  // namespace

std::optional<Periodicity> short_period(const Game& game, ValueKind value_kind, Heap max_heap) {
  const auto moves = game.moves();
  if (moves.size() > 3 || !game.is_plain() || game.max_move() > largest_move) return std::nullopt;
  // With fewer moves, one is repeated.
  const auto a = static_cast<std::int64_t>(moves.front());
  const auto b = static_cast<std::int64_t>(moves[moves.size() / 2]);
  const auto c = static_cast<std::int64_t>(moves.back());
  const auto words = static_cast<std::int64_t>(max_heap / 64);
  return value_kind == ValueKind::nim ? Triple<true>(a, b, c).solve(words) : Triple<false>(a, b, c).solve(words);
}

}  // namespace nimprove::solver::planes
