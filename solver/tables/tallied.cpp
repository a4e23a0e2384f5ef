// The tables that rest on a tally of options: for moves that depend on the heap, for all-but games and for Lasker's
// Nim.
#include "solver/tables/value_table.hpp"
#include "solver/value_counts.hpp"

namespace nimprove::solver {
namespace {

/// Computes heap after heap of a game whose moves may differ from one heap to the next.
///
/// It keeps a tally of the values of the last heap's options, and changes it only where the next heap has other ones.
/// So a heap costs as much as its moves have intervals, if the ends of those move slowly, and never more than its
/// moves.
class OptionTally : public ValueTable {
 public:
  OptionTally(Convention convention, Seed seed)
      : boundary_(boundary_of(convention)), depth_(seed.size()), values_(std::move(seed)) {
    for (const NimValue value : values_) greatest_ = std::max(greatest_, value);
  }

  /// Those of the seed, and then those of the heaps from 0 on.
  [[nodiscard]] const std::vector<NimValue>& values() const { return values_; }
  [[nodiscard]] Heap size() const final { return values_.size() - depth_; }
  [[nodiscard]] NimValue at(Heap heap) const final { return values_[depth_ + heap]; }
  /// The ends of intervals and the options that have been gone through.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Computes the next heap. Its moves are in increasing order, do not overlap, and may be too long for it. `further`
  /// is the value of one more option, and at most 1 above some earlier value.
  void append(std::span<const Interval<Heap>> moves, const Limits& limits,
              std::optional<NimValue> further = std::nullopt) {
    make_room(limits);
    const Heap place = values_.size();
    wanted_.clear();
    for (auto run = moves.rbegin(); run != moves.rend(); ++run) {
      if (run->low > place) continue;
      wanted_.push_back(place - std::min(run->high, place));
      wanted_.push_back(place - run->low + 1);
    }
    const bool has_ended = wanted_.empty();
    retally();
    if (boundary_.moves_pass_zero && place > 0 && !moves.empty() && moves.back().high > place) further = 0;
    if (further) counts_.add(*further);
    const NimValue value = has_ended && !further ? boundary_.end_value : counts_.mex();
    if (further) counts_.remove(*further);
    greatest_ = std::max(greatest_, value);
    values_.push_back(value);
  }

 private:
  void make_room(const Limits& limits) {
    if (++work_ >= next_checkpoint_) {
      next_checkpoint_ = work_ + (1 << 16);
      limits.checkpoint(size());
    }
    const std::size_t bound = std::size_t{greatest_} + 3;
    if (bound <= counts_.bound() && values_.size() < values_.capacity()) return;
    if (bound > UINT32_MAX / 2) throw LimitReached("a nim-value here is above 2^31");
    limits.require_memory(3 * (values_.size() + 2 * bound), sizeof(NimValue), "the table of the game's values");
    if (bound > counts_.bound()) counts_.raise_bound(2 * bound);
  }

  /// A place is in one of the lists' intervals if an odd number of their entries are at or below it.
  void retally() {
    std::size_t old = 0;
    std::size_t fresh = 0;
    for (Heap place = 0; old < tallied_.size() || fresh < wanted_.size();) {
      const bool old_is_next = fresh == wanted_.size() || (old < tallied_.size() && tallied_[old] < wanted_[fresh]);
      const Heap next = old_is_next ? tallied_[old] : wanted_[fresh];
      for (; old % 2 != fresh % 2 && place < next; ++place, ++work_)
        fresh % 2 == 1 ? counts_.add(values_[place]) : counts_.remove(values_[place]);
      place = next;
      ++(old_is_next ? old : fresh);
    }
    work_ += wanted_.size();
    std::swap(tallied_, wanted_);
  }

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

class HeapDependentTable final : public OptionTally {
 public:
  HeapDependentTable(MovesAt moves, Convention convention) : OptionTally(convention, {}), moves_(std::move(moves)) {}

  void compute(Heap end, const Limits& limits) override {
    while (size() < end) append(moves_(size()), limits);
  }

 private:
  MovesAt moves_;
};

/// A game in which all but finitely many amounts may be taken.
///
/// Why a saltus is certain. Let every amount from m on be a move. The options of a heap n > m are then all heaps up to
/// n - m, and some of the m after those. So the future depends on two things: the set A(n) of the values up to n - m,
/// with those of a seed or of the sink, and the list W(n) of the last m values.
///
/// Suppose that W(n + p) is W(n) with s added to each value, and that A(n + p) is A(n) + s together with 0..s-1. Then
/// the options of n + p have the values of the options of n raised by s, and all values below s. So g(n + p) = g(n) +
/// s, and the supposition holds at n + 1 too. By induction it holds for ever.
class AllButTable final : public OptionTally {
 public:
  /// With `splits_off_one`, a move may also split a heap into one token and the rest. That option has the value
  /// g(1) xor g(n - 1), which rises with g(n - 1) if the saltus is a power of two above g(1).
  AllButTable(std::vector<Interval<Heap>> moves, Convention convention, Seed seed, bool splits_off_one)
      : OptionTally(convention, std::move(seed)), moves_(std::move(moves)), splits_off_one_(splits_off_one) {}

  [[nodiscard]] std::uint64_t effort() const override {
    constexpr std::uint64_t cycles_per_unit = 12;
    return cycles_per_unit * work();
  }
  void compute(Heap end, const Limits& limits) override {
    while (size() < end) {
      const bool splits = splits_off_one_ && size() > 1;
      append(moves_, limits, splits ? std::optional(at(1) ^ at(size() - 1)) : std::nullopt);
    }
  }

 private:
  [[nodiscard]] std::optional<Periodicity> certain_periodicity() const override {
    const Heap reach = moves_.back().low;
    if (size() / 2 <= reach + 1) return std::nullopt;
    const auto step = [this](Heap heap) { return std::uint64_t{at(heap)} - at(heap - 1); };
    const Heap period = nearest_recurrence(step, 1, size() / 2, size());
    const Heap start = size() - period;
    if (period == 0 || at(size() - 1) <= at(start - 1)) return std::nullopt;
    const Heap saltus = at(size() - 1) - at(start - 1);
    if (splits_off_one_ && !(std::has_single_bit(saltus) && at(1) < saltus)) return std::nullopt;
    for (Heap heap = start - reach; heap < start; ++heap) {
      if (at(heap + period) != at(heap) + saltus) return std::nullopt;
    }
    std::vector<bool> raised = values_up_to(start - reach);
    raised.insert(raised.begin(), saltus, true);
    if (raised != values_up_to(size() - reach)) return std::nullopt;
    return Periodicity{start, period, saltus};
  }

  /// As a bit for each number up to the greatest. The sink adds nothing, since its value is that of the heap 0.
  [[nodiscard]] std::vector<bool> values_up_to(Heap last) const {
    const auto early = std::span(values()).first(values().size() - size() + last + 1);
    std::vector<bool> present(std::size_t{std::ranges::max(early)} + 1);
    for (const NimValue value : early) present[value] = true;
    return present;
  }

  std::vector<Interval<Heap>> moves_;
  bool splits_off_one_;
};

/// Whether no split of a heap has the heap's own value. It is enough that they differ modulo the saltus, a power of
/// two. Those remainders repeat, so parts in the first period stand for all.
bool no_split_keeps_the_value(const ValueTable& table, const Periodicity& periodicity) {
  const Heap end = std::max<Heap>(periodicity.preperiod, 1) + periodicity.period;
  if (2 * end > table.size()) return false;
  for (Heap a = 1; a < end; ++a) {
    for (Heap b = 1; b < end; ++b) {
      if ((table.at(a) ^ table.at(b) ^ table.at(a + b)) % periodicity.saltus == 0) return false;
    }
  }
  return true;
}

}  // namespace

std::unique_ptr<ValueTable> heap_dependent_table(MovesAt moves, Convention convention) {
  return std::make_unique<HeapDependentTable>(std::move(moves), convention);
}

std::unique_ptr<ValueTable> all_but_table(std::vector<Interval<Heap>> moves, Convention convention, Seed seed) {
  return std::make_unique<AllButTable>(std::move(moves), convention, std::move(seed), false);
}

/// It is solved with the splits that leave one token. Further options change no mex, unless one has that very value.
std::unique_ptr<ValueTable> lasker_table() {
  auto table =
      std::make_unique<AllButTable>(std::vector<Interval<Heap>>{{1, heap_ceiling}}, Convention::normal, Seed(), true);
  const Periodicity periodicity = table->find_periodicity({});
  NIMPROVE_ASSERT(no_split_keeps_the_value(*table, periodicity), "the other splits of Lasker's Nim change no value");
  return table;
}

}  // namespace nimprove::solver
