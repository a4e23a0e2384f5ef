#include "verify/engines/brackets/one_instance.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace nimprove::brackets {
namespace {

using Integer = std::int64_t;

Integer value_at(const Polynomial& p, const Point& point) { return p.with(point).constant().small(); }

/// The members of W, up to the first that is at least `end`. There are none if a number makes no sense.
std::vector<Integer> members_of(const Description& description, const Point& point, Integer end) {
  std::vector<std::pair<Integer, Integer>> spikes;
  for (const Spike& spike : description.spikes) {
    const auto [height, period] = spikes.emplace_back(value_at(spike.height, point), value_at(spike.period, point));
    if (height < 0 || period < 1) return {};
  }
  const Integer step = value_at(description.step, point);
  std::vector<Integer> members;
  for (Integer n = 0; step > 0 && (members.empty() || members.back() < end); ++n) {
    members.push_back(step * n);
    for (const auto& [height, period] : spikes) members.back() += height * (n / period);
  }
  return members;
}

/// Calls `visitor` with each heap below `end` that is in the shifted set, until it returns false.
template <class Visitor>
bool all_heaps(std::span<const Integer> members, Integer shift, std::size_t end, const Visitor& visitor) {
  for (const Integer member : members) {
    const auto heap = static_cast<std::size_t>(member + shift);
    if (member + shift >= 0 && heap < end && !visitor(heap)) return false;
  }
  return true;
}

/// The first gap that is above the step begins a spike, which is then taken off all its multiples; and so on.
std::optional<Description> peeled(std::span<const Integer> cold) {
  constexpr std::size_t most_spikes = 4;
  constexpr std::size_t fewest_repeats = 4;
  if (cold.size() <= fewest_repeats) return std::nullopt;
  std::vector<Integer> gaps{0};
  for (std::size_t n = 1; n < cold.size(); ++n) gaps.push_back(cold[n] - cold[n - 1]);
  Description found{0, {}, false, {{cold[0]}}};
  for (std::size_t period = 1; period < gaps.size(); ++period) {
    const Integer height = gaps[period];
    if (height == 0) continue;
    if (height < 0 || period * fewest_repeats >= gaps.size() || found.spikes.size() == most_spikes) return std::nullopt;
    for (std::size_t n = period; n < gaps.size(); n += period) gaps[n] -= height;
    if (period == 1) found.step = height;
    if (period > 1) found.spikes.push_back({height, period});
  }
  return found;
}

/// The sums of up to four moves, each added or taken away; those with the fewest come first.
std::vector<Polynomial> sums_of(std::span<const Polynomial> moves) {
  constexpr std::size_t most_sums = 2000;
  std::vector<Polynomial> sums{0};
  std::set<Polynomial> seen{0};
  for (std::size_t size = 0, begin = 0; size < 4; ++size) {
    for (const std::size_t end = sums.size(); begin < end && sums.size() < most_sums; ++begin) {
      for (const Polynomial& move : moves) {
        for (const Polynomial& sum : {sums[begin] + move, sums[begin] - move}) {
          if (seen.insert(sum).second) sums.push_back(sum);
        }
      }
    }
  }
  return sums;
}

}  // namespace

std::optional<Description> fit_cold_heaps(const Values& values) {
  std::vector<Integer> cold;
  for (std::size_t heap = 0; heap < values.size(); ++heap) {
    if (values[heap] == 0) cold.push_back(static_cast<Integer>(heap));
  }
  std::optional<Description> found = peeled(cold);
  if (!found && values[0] == 0 && (found = peeled(std::span(cold).subspan(1)))) found->is_zero_apart = true;
  return found;
}

bool fit_other_values(Description& description, std::span<const Polynomial> moves, const Point& point,
                      const Values& values) {
  constexpr std::size_t most_rules = 8;
  const std::vector<Integer> members = members_of(description, point, 2 * std::ssize(values));
  std::vector<bool> is_open;
  std::map<NimValue, std::size_t> open;  // How many heaps of each value no rule has.
  for (const NimValue value : values) {
    is_open.push_back(value > 0);
    if (value > 0) ++open[value];
  }
  std::vector<std::pair<Polynomial, Integer>> shifts;
  for (const Polynomial& sum : sums_of(moves))
    shifts.emplace_back(description.rules[0].shift + sum, value_at(description.rules[0].shift + sum, point));

  while (open.size() > 1) {
    // The best shift takes all that is left of the lowest value that it can, or else as many heaps as it can.
    std::tuple<bool, Integer, std::size_t> best{false, 0, 0};
    Rule rule;
    for (const auto& [shift, amount] : shifts) {
      std::size_t taken = 0;
      NimValue value = 0;
      const bool has_one_value = all_heaps(members, amount, values.size(), [&](std::size_t heap) {
        if (is_open[heap] && taken++ == 0) value = values[heap];
        return !is_open[heap] || values[heap] == value;
      });
      if (!has_one_value || taken == 0) continue;
      const bool takes_all = taken == open.at(value);
      const std::tuple merit{takes_all, takes_all ? -Integer{value} : 0, taken};
      if (merit > best) std::tie(best, rule) = std::pair(merit, Rule{shift, value});
    }
    if (std::get<2>(best) == 0 || description.rules.size() == most_rules) return false;
    all_heaps(members, value_at(rule.shift, point), values.size(), [&](std::size_t heap) {
      is_open[heap] = false;
      return true;
    });
    if ((open[rule.value] -= std::get<2>(best)) == 0) open.erase(rule.value);
    description.rules.push_back(std::move(rule));
  }
  if (!open.empty()) description.otherwise = open.begin()->first;
  return true;
}

bool agrees(const Description& description, const Point& point, const Values& values) {
  Integer end = std::ssize(values);
  for (const Rule& rule : description.rules) end = std::max(end, std::ssize(values) - value_at(rule.shift, point));
  if (end > 2 * std::ssize(values)) return false;
  const std::vector<Integer> members = members_of(description, point, end);
  Values described(values.size(), description.otherwise);
  for (auto rule = description.rules.rbegin(); rule != description.rules.rend(); ++rule) {
    all_heaps(members, value_at(rule->shift, point), values.size(), [&](std::size_t heap) {
      described[heap] = rule->value;
      return true;
    });
  }
  if (description.is_zero_apart) described[0] = 0;
  return !members.empty() && described == values;
}

}  // namespace nimprove::brackets
