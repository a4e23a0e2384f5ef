// The value of a heap is the first of 0, 1, 2, ... that is no option. `SplitPlanes` shows for a block of heaps that
// most values are options. The few that it leaves are looked for one by one: among the splits with a rare part if
// `Rarity` says that no other can have that value, and else among all. So every value is certain, and no guess is
// trusted.
#include <limits>

#include "solver/tables/split_planes.hpp"
#include "solver/tables/value_table.hpp"

namespace nimprove::solver {
namespace {

using splits::block_size;
using splits::Value;

/// The numbers of tokens after which the code allows this.
std::vector<Heap> amounts(const std::vector<std::uint8_t>& digits, std::uint8_t leaves) {
  std::vector<Heap> found;
  for (Heap taken = 0; taken < digits.size(); ++taken) {
    if ((digits[taken] & leaves) != 0) found.push_back(taken);
  }
  return found;
}

class SplittingTable final : public ValueTable {
 public:
  SplittingTable(std::vector<std::uint8_t> digits, bool unequal_parts)
      : digits_(std::move(digits)), unequal_parts_(unequal_parts) {}

  [[nodiscard]] Heap size() const override { return values_.size(); }
  [[nodiscard]] NimValue at(Heap heap) const override { return values_[heap]; }

  [[nodiscard]] std::uint64_t effort() const override { return effort_; }

  void compute(Heap end, const Limits& limits) override {
    while (size() < end) {
      if (size() % block_size == 0) start_block(limits);
      const Value value = next_value();
      planes_->record(size(), value);
      values_.push_back(value);
      if (effort_ < next_checkpoint_) continue;
      next_checkpoint_ = effort_ + (1 << 24);
      limits.checkpoint(size());
    }
  }

 private:
  /// A value that the planes do not show to be an option of every heap of the block.
  struct Doubtful {
    Value value = 0;
    splits::BlockBits shown{};
  };

  void start_block(const Limits& limits) {
    if (size() == values_.capacity())
      limits.require_memory(size(), 3 * sizeof(Value), "the table of the game's values");
    if (!planes_ || !planes_->serves(size())) {
      planes_.reset();
      rarity_.update(values_);
      planes_.emplace(values_, rarity_, before_split_, unequal_parts_, limits);
    }
    if (size() == 2 * block_size) std::reverse_copy(&values_[1], &values_[block_size + 1], short_parts_.begin());
    doubtful_.clear();
    unexamined_ = 0;
    effort_ += 100 * block_size;
  }

  void find_next_doubtful() {
    for (Doubtful next;; ++unexamined_) {
      if (unexamined_ > std::numeric_limits<Value>::max()) throw LimitReached("a nim-value here is above 65535");
      next.value = static_cast<Value>(unexamined_);
      if (planes_->find(size() - size() % block_size, next.value, next.shown, effort_)) continue;
      ++unexamined_;
      return doubtful_.push_back(next);
    }
  }

  Value next_value() {
    const std::size_t word = size() % block_size / 64;
    const std::uint64_t bit = std::uint64_t{1} << size() % 64;
    for (std::size_t i = 0;; ++i) {
      if (i == doubtful_.size()) find_next_doubtful();
      if ((doubtful_[i].shown[word] & bit) == 0 && !is_option(doubtful_[i].value)) return doubtful_[i].value;
    }
  }

  /// For the next heap, and a value that the planes do not show.
  bool is_option(Value value) {
    const Heap heap = size();
    if (value == 0 && heap < digits_.size() && (digits_[heap] & Octal::leaves_none) != 0) return true;
    for (const Heap taken : before_one_) {
      if (taken < heap && values_[heap - taken] == value) return true;
    }
    return std::ranges::any_of(before_split_,
                               [&](Heap taken) { return taken + 2 <= heap && splits(heap - taken, value); });
  }

  bool splits(Heap total, Value value) {
    // Equal parts have the value 0 and an even total, which never need a rare part.
    if (total <= 2 * block_size || !planes_->covers_rare_parts() || !rarity_.needs_rare_part(total, value)) {
      const Heap half = (unequal_parts_ ? total - 1 : total) / 2;
      const Heap part = splits::find_split(values_.data(), total, half, value);
      effort_ += 40 + (part == 0 ? half : part) / 128 * 16;
      return part != 0;
    }
    effort_ += 40;
    if (splits::has_short_split(values_.data(), total, short_parts_, value)) return true;
    effort_ += planes_->loose().size();
    return std::ranges::any_of(planes_->loose(), [&](Heap loose) {
      return loose < total && (values_[loose] ^ values_[total - loose]) == value;
    });
  }

  /// After Guy and Smith. Let a move take at most t tokens, and let g(n + p) = g(n) for e <= n < 2e + p + t, where
  /// e >= 1. From a later n on, the larger part of each split of n is at least e, and that of each split of n + p is at
  /// least e + p. Adding p to it, or taking p away, keeps the value and leaves a heap. So n and n + p have the same
  /// options, and the period goes on.
  ///
  /// If the parts must be unequal, the split (a, a + p) of n + p has no such image. From n = 2e + 2p + t on, the split
  /// (a - p, a + p) of n has its value, so then the period must be seen for p heaps more.
  [[nodiscard]] std::optional<Periodicity> certain_periodicity() const override {
    const Heap longest = digits_.size() - 1;
    if (size() < longest + 6) return std::nullopt;
    const Heap middle = (size() - longest) / (unequal_parts_ ? 3 : 2);  // This is e + p.
    const Heap period = nearest_recurrence([this](Heap heap) { return values_[heap]; }, 1, middle, size());
    return period == 0 ? std::nullopt : std::optional(Periodicity{middle - period, period});
  }

  std::vector<std::uint8_t> digits_;
  bool unequal_parts_;
  std::vector<Heap> before_one_ = amounts(digits_, Octal::leaves_one);
  std::vector<Heap> before_split_ = amounts(digits_, Octal::leaves_two);
  std::vector<Value> values_;
  splits::ShortParts short_parts_{};
  splits::Rarity rarity_{before_split_};
  std::optional<splits::SplitPlanes> planes_;
  std::vector<Doubtful> doubtful_;  // In increasing order, and as far as some heap of the block has asked.
  std::size_t unexamined_ = 0;      // The first value that the planes were not asked about in this block.
  std::uint64_t effort_ = 0;
  std::uint64_t next_checkpoint_ = 0;
};

}  // namespace

std::unique_ptr<ValueTable> splitting_table(const Octal& game, Parts parts) {
  NIMPROVE_ASSERT(!game.digits.empty() && (game.digits[0] & ~Octal::leaves_two) == 0,
                  "every move changes the position");
  return std::make_unique<SplittingTable>(game.digits, parts == Parts::unequal);
}

}  // namespace nimprove::solver
