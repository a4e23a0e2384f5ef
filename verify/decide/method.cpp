#include "verify/decide/method.hpp"

#include <algorithm>
#include <numeric>

namespace nimprove::decide {

Outcome outcome_of(SearchResult found, Evidence evidence) {
  if (found.counterexample) {
    const auto rank = found.doubt ? Refutation::Rank::first_decided : Refutation::Rank::first;
    return {Refutation{std::move(*found.counterexample), rank}, std::move(found.counts)};
  }
  if (found.doubt) return {Declined{Declined::Kind::stopped, std::move(*found.doubt)}, std::move(found.counts)};
  return {Pass{std::move(evidence), found.witnessed}, std::move(found.counts)};
}

void Methods::each(const std::function<bool(const MethodRow&, Method&)>& visitor) {
  std::vector<std::size_t> order(made_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return method_table()[i].name == goal_.options.preferred_method; });
  for (const std::size_t i : order) {
    const MethodRow& row = method_table()[i];
    if (!row.engines.contains(goal_.options.engine) || goal_.options.excluded_methods.contains(row.name)) continue;
    if (!made_[i]) made_[i] = row.make(goal_);
    if (visitor(row, *made_[i])) return;
  }
}

}  // namespace nimprove::decide
