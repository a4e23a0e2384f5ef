// Why a saltus is certain. Let every amount from m on be a move. The options of a heap n > m are then all heaps up to
// n - m, and some of the m after those. So the future depends on two things: the set A(n) of the values up to n - m,
// with those of a seed or of the sink, and the list W(n) of the last m values.
//
// Suppose that W(n + p) is W(n) with s added to each value, and that A(n + p) is A(n) + s together with 0..s-1. Then
// the options of n + p have the values of the options of n raised by s, and all values below s. So g(n + p) = g(n) + s,
// and the supposition holds at n + 1 too. By induction it holds for ever.
#include "solver/tables/all_but.hpp"

#include <algorithm>
#include <bit>

namespace nimprove::solver {
namespace {

class AllButTable final : public ValueTable {
 public:
  /// With `splits_off_one`, a move may also split a heap into one token and the rest. That option has the value
  /// g(1) xor g(n - 1), which rises with g(n - 1) if the saltus is a power of two above g(1).
  AllButTable(std::vector<MoveRun> moves, Convention convention, Seed seed, bool splits_off_one)
      : moves_(std::move(moves)), tally_(convention, std::move(seed)), splits_off_one_(splits_off_one) {}

  [[nodiscard]] Heap size() const override { return tally_.size(); }
  [[nodiscard]] NimValue at(Heap heap) const override { return tally_.at(heap); }
  [[nodiscard]] std::uint64_t effort() const override {
    constexpr std::uint64_t cycles_per_unit = 12;
    return cycles_per_unit * tally_.work();
  }
  void compute(Heap end, const Limits& limits) override {
    while (size() < end) {
      const bool splits = splits_off_one_ && size() > 1;
      tally_.append(moves_, limits, splits ? std::optional(at(1) ^ at(size() - 1)) : std::nullopt);
    }
  }

 private:
  [[nodiscard]] std::optional<Periodicity> certain_periodicity() const override {
    const Heap reach = moves_.back().first;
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
    const auto values = std::span(tally_.values()).first(tally_.values().size() - size() + last + 1);
    std::vector<bool> present(std::size_t{std::ranges::max(values)} + 1);
    for (const NimValue value : values) present[value] = true;
    return present;
  }

  std::vector<MoveRun> moves_;
  OptionTally tally_;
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

std::unique_ptr<ValueTable> all_but_table(std::vector<MoveRun> moves, Convention convention, Seed seed) {
  return std::make_unique<AllButTable>(std::move(moves), convention, std::move(seed), false);
}

/// It is solved with the splits that leave one token. Further options change no mex, unless one has that very value.
std::unique_ptr<ValueTable> lasker_table() {
  auto table = std::make_unique<AllButTable>(std::vector<MoveRun>{{1, heap_ceiling}}, Convention::normal, Seed(), true);
  const Periodicity periodicity = table->find_periodicity({});
  NIMPROVE_ASSERT(no_split_keeps_the_value(*table, periodicity), "the other splits of Lasker's Nim change no value");
  return table;
}

}  // namespace nimprove::solver
