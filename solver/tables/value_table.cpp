#include "solver/tables/value_table.hpp"

#include <fmt/format.h>

namespace nimprove::solver {

/// A look takes a pass over the table. With a quarter more heaps between two looks, they cost five passes in all.
void ValueTable::look_for_period() {
  looked_at_ = size();
  next_look_ = std::max(next_look_, size() + size() / 4);
  std::optional<Periodicity> found = certain_periodicity();
  if (!found) return;
  auto& [start, period, saltus] = *found;
  while (start > 0 && at(start - 1 + period) == at(start - 1) + saltus) --start;
  periodicity_ = found;
}

void ValueTable::extend_to(Heap end, const Limits& limits) {
  while (!periodicity_ && size() < end) {
    compute(std::min(end, next_look_), limits);
    if (size() >= next_look_) look_for_period();
  }
}

const Periodicity& ValueTable::find_periodicity(const Limits& limits) {
  try {
    while (!periodicity_ && size() < limits.max_heap && effort() < limits.max_effort)
      extend_to(std::min(next_look_, limits.max_heap), limits);
  } catch (const LimitReached& limit) {
    throw LimitReached(fmt::format("no period found in the first {} heaps: {}", looked_at_, limit.what()),
                       limit.reason().cause);
  }
  if (!periodicity_ && size() > looked_at_) look_for_period();
  if (!periodicity_) throw no_period_found(size() < limits.max_heap ? size() : limits.max_heap);
  return *periodicity_;
}

Periodicity ValueTable::outcome_periodicity() const {
  const auto [start, period, saltus] = periodicity_.value();
  // With a saltus, no heap after the first period has the value 0.
  const auto is_cold = [&, start = start, period = period, saltus = saltus](Heap heap) {
    return heap < start + period ? at(heap) == 0 : saltus == 0 && at(start + (heap - start) % period) == 0;
  };
  Periodicity found{start + period, 1};
  if (saltus == 0) found.period = nearest_recurrence(is_cold, start, start + period, start + 2 * period);
  while (found.preperiod > 0 && is_cold(found.preperiod - 1) == is_cold(found.preperiod - 1 + found.period))
    --found.preperiod;
  return found;
}

}  // namespace nimprove::solver
