// Baby steps and giant steps. At anchors that double, the hashes of the windows at a stride's worth of consecutive
// heaps go into a table; after each stride, one window is looked up. So a recurrence at any distance is seen within one
// stride of it, though the stream moves by whole words. A hit is checked exactly, from snapshots; then prime factors
// are stripped from its distance. Cost: one pass over p + 2q heaps, two more over 2q, and about a fifth on top for the
// hashes.
#include <bit>
#include <utility>

#include "solver/methods.hpp"
#include "solver/planes/stream.hpp"

namespace nimprove::solver::planes {
namespace {

/// Hashes of windows of a plane that can be moved by a bit or by many words: the window, read as one long binary number
/// with the oldest heap lowest, modulo the prime 2^64 - 59.
class Fingerprint {
 public:
  /// For windows of this many words.
  explicit Fingerprint(std::size_t words) : words_(words), past_end_(power(radix, words)) {}

  /// Of the window that ends just before `end`.
  [[nodiscard]] Word of(const Word* end) const { return number(end, words_); }

  /// The same, given the hash of the window that ended `moved` words earlier.
  [[nodiscard]] Word moved_on(Word hash, const Word* end, std::size_t moved) const {
    if (2 * moved >= words_) return of(end);
    const Word longer = add(hash, multiply(number(end, moved), past_end_));
    return multiply(add(longer, prime - number(end - words_, moved)), power(inverse_radix, moved));
  }

  /// The hash of the window one heap earlier, which gains the bit `oldest` and loses the bit `newest`.
  [[nodiscard]] Word moved_back(Word hash, Word oldest, Word newest) const {
    return add(add(hash, hash + oldest), (prime - past_end_) & -newest);
  }

 private:
  __extension__ using Wide = unsigned __int128;
  static constexpr Word radix = 59;  // 2^64, modulo the prime.
  static constexpr Word prime = -radix;

  /// For a below the prime, and b at most the prime.
  static constexpr Word add(Word a, Word b) { return a >= prime - b ? a - (prime - b) : a + b; }
  static constexpr Word multiply(Word a, Word b) { return static_cast<Word>(Wide{a} * b % prime); }
  static constexpr Word power(Word base, Word exponent) {
    Word result = 1;
    for (; exponent > 0; exponent /= 2, base = multiply(base, base)) {
      if (exponent % 2 == 1) result = multiply(result, base);
    }
    return result;
  }
  static constexpr Word inverse_radix = 0xCBEEA4E1A08AD8C4;
  static_assert(Wide{inverse_radix} * radix % prime == 1);

  /// The `count` words before `end`, by Horner's rule. What overflows is carried along, and folded in a word later.
  static Word number(const Word* end, std::size_t count) {
    Wide total = 0;
    for (const Word* word = end; word != end - count;) {
      const Word carried = static_cast<Word>(total >> 64) * (radix * radix);
      total = Wide{static_cast<Word>(total)} * radix + carried + *--word;
    }
    const auto low = static_cast<Word>(total);
    return add(static_cast<Word>(total >> 64) * radix, low >= prime ? low - prime : low);
  }

  std::size_t words_;
  Word past_end_;  // The weight of the bit after the window.
};

/// From a hash to the heap at which the latest window with that hash ends. Open addressing, since a map with nodes
/// would cost more than the stream itself.
class Sightings {
 public:
  /// 0 if there is none.
  [[nodiscard]] Heap find(Word hash) const { return slots_[slot_of(hash)].second; }

  /// Returns what was there before.
  Heap note(Word hash, Heap end) {
    if (2 * ++count_ > slots_.size()) {
      for (const auto& slot : std::exchange(slots_, Slots(4 * slots_.size()))) {
        if (slot.second != 0) slots_[slot_of(slot.first)] = slot;
      }
    }
    return std::exchange(slots_[slot_of(hash)], {hash, end}).second;
  }

  [[nodiscard]] std::size_t size() const { return count_; }

 private:
  using Slots = std::vector<std::pair<Word, Heap>>;
  [[nodiscard]] std::size_t slot_of(Word hash) const {
    std::size_t slot = hash >> 32 & (slots_.size() - 1);
    while (slots_[slot].second != 0 && slots_[slot].first != hash) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }
  Slots slots_ = Slots(512);
  std::size_t count_ = 0;
};

class Search {
 public:
  Search(const Game& game, ValueKind value_kind, const Limits& limits)
      : limits_(limits), ahead_(game, value_kind, limits, 2) {
    // Snapshots get 16 MiB, or less if memory is short. With none, a look back starts from heap 0.
    const std::uint64_t room = std::min<std::uint64_t>(limits.memory / 8, 16 << 20);
    most_snapshots_ = std::min<std::uint64_t>(room / (ahead_.planes() * (ahead_.window() + 1) * sizeof(Word)), 128);
    most_sightings_ = std::min<std::uint64_t>(limits.memory / 512, 1 << 18);
  }

  Periodicity run() {
    const std::size_t window = ahead_.window();
    if (64 * (window - 1) >= limits_.max_heap) throw no_period_found(limits_.max_heap);
    // Four windows to a stride keep the look-ups cheap. Early strides are shorter, to keep the baby steps cheap.
    const std::size_t longest = std::clamp<std::size_t>(std::bit_floor(most_sightings_ / 256), 2, Stream::longest_step);
    const std::size_t full_stride =
        std::clamp<std::size_t>(std::bit_ceil(4 * window), std::min<std::size_t>(64, longest), longest);
    advance(ahead_, window);
    for (std::size_t plane = 0; plane < hashes_.size(); ++plane) hashes_[plane] = fingerprint_.of(ahead_.end(plane));
    std::size_t stride = 0;
    for (Heap anchor = window; 64 * ahead_.size() < limits_.max_heap;) {
      const bool at_anchor = ahead_.size() >= anchor;
      if (at_anchor) {
        stride = std::clamp<std::size_t>(std::bit_floor(anchor / 64), 2, full_stride);
        anchor = 2 * ahead_.size() + stride;
      }
      ahead_.step(stride);
      keep_snapshot();
      for (std::size_t plane = 0; plane < hashes_.size(); ++plane)
        hashes_[plane] = fingerprint_.moved_on(hashes_[plane], ahead_.end(plane), stride);
      const Heap now = ahead_.size();
      std::pair<Heap, Heap> hit{sightings_.find(key(hashes_)), 64 * now};
      if (hit.first == 0 && at_anchor) hit = take_baby_steps(stride);
      if (hit.first == 0) continue;
      if (same_windows(hit.first, hit.second)) return least(hit.first, hit.second - hit.first);
      seek(ahead_, now);
    }
    throw no_period_found(limits_.max_heap);
  }

 private:
  static Word key(const std::vector<Word>& hashes) {
    Word mixed = 0;
    for (const Word hash : hashes) mixed = (std::rotl(mixed, 23) ^ hash) * 0x9E3779B97F4A7C15;
    return mixed;
  }

  /// Notes the windows that end in the last stride. Returns the ends of two that seem equal, or zeros.
  std::pair<Heap, Heap> take_baby_steps(std::size_t stride) {
    if (sightings_.size() + 64 * stride > most_sightings_) sightings_ = {};
    std::vector<Word> hashes = hashes_;
    for (std::size_t back = 0; back < 64 * stride; ++back) {
      const Heap end = 64 * ahead_.size() - back;
      if (const Heap other = sightings_.note(key(hashes), end); other != 0) return std::minmax(end, other);
      const auto bit = [&](const Word* words) { return *(words - 1 - back / 64) >> (63 - back % 64) & 1; };
      for (std::size_t plane = 0; plane < hashes.size(); ++plane) {
        hashes[plane] =
            fingerprint_.moved_back(hashes[plane], bit(ahead_.end(plane) - ahead_.window()), bit(ahead_.end(plane)));
      }
    }
    return {};
  }

  /// Keeps the snapshots evenly spaced, by dropping every other one when there are too many.
  void keep_snapshot() {
    if (most_snapshots_ < 2 || ahead_.size() < (snapshots_.empty() ? 0 : snapshots_.back().size) + spacing_) return;
    if (snapshots_.size() == most_snapshots_) {
      for (std::size_t i = 0; i < snapshots_.size() / 2; ++i) snapshots_[i] = std::move(snapshots_[2 * i + 1]);
      snapshots_.resize(snapshots_.size() / 2);
      spacing_ *= 2;
    }
    snapshots_.push_back(ahead_.save());
  }

  static void advance(Stream& stream, Heap size) {
    while (stream.size() < size) stream.step(std::min<Heap>(size - stream.size(), Stream::longest_step));
  }

  void seek(Stream& stream, Heap size) const {
    const auto after = std::ranges::upper_bound(snapshots_, size, {}, &Stream::Snapshot::size);
    const Heap nearest = after == snapshots_.begin() ? 0 : std::prev(after)->size;
    if (stream.size() > size || stream.size() < nearest)
      nearest == 0 ? stream.rewind() : stream.restore(*std::prev(after));
    advance(stream, size);
  }

  /// Whether the windows that end at these two heaps are equal.
  bool same_windows(Heap first, Heap second) {
    seek(behind_, (first + 63) / 64);
    seek(ahead_, (second + 63) / 64);
    const Tap earlier(64 + -first % 64);
    const Tap later(64 + -second % 64);
    for (std::size_t plane = 0; plane < ahead_.planes(); ++plane) {
      for (std::size_t back = 0; back < ahead_.window(); ++back) {
        if (earlier.read(behind_.end(plane) - back) != later.read(ahead_.end(plane) - back)) return false;
      }
    }
    return true;
  }

  /// The window that ends at `end` recurs after `period`.
  Periodicity least(Heap end, Heap period) {
    for (Heap rest = period, factor = 2; rest > 1; ++factor) {
      if (factor > rest / factor) factor = rest;
      for (bool strips = true; rest % factor == 0; rest /= factor) {
        strips = strips && same_windows(end, end + period / factor);
        if (strips) period /= factor;
      }
    }
    // One past the last heap that differs from the one a period later.
    Heap preperiod = 0;
    seek(behind_, 0);
    seek(ahead_, (period + 63) / 64);
    const Tap later(64 + -period % 64);
    while (64 * behind_.size() < end) {
      const std::size_t count = std::min<Heap>((end + 63) / 64 - behind_.size(), Stream::longest_step);
      behind_.step(count);
      ahead_.step(count);
      for (std::size_t back = 0; back < count; ++back) {
        Word differing = 0;
        for (std::size_t plane = 0; plane < ahead_.planes(); ++plane)
          differing |= *(behind_.end(plane) - back - 1) ^ later.read(ahead_.end(plane) - back);
        if (differing == 0) continue;
        preperiod = 64 * (behind_.size() - back) - static_cast<Heap>(std::countl_zero(differing));
        break;
      }
    }
    return {preperiod, period};
  }

  const Limits& limits_;
  Stream ahead_;
  Stream behind_ = ahead_;
  Fingerprint fingerprint_{ahead_.window()};
  std::vector<Word> hashes_ = std::vector<Word>(ahead_.planes());  // Of each plane's newest window.
  Sightings sightings_;
  std::size_t most_sightings_ = 0;
  std::vector<Stream::Snapshot> snapshots_;
  std::size_t most_snapshots_ = 0;
  Heap spacing_ = 64;
};

}  // namespace

Periodicity search_period(const Game& game, ValueKind value_kind, const Limits& limits) {
  return Search(game, value_kind, limits).run();
}

}  // namespace nimprove::solver::planes
