#include "verify/engines/words/repetition.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

/// The copy that holds the offset, if its number is `base` plus a constant.
std::optional<Polynomial> copy_near(const Polynomial& base, const Copies& copies, const Polynomial& offset,
                                    const Conditions& conditions) {
  constexpr int farthest = 1 << 12;
  const auto is_past = [&](int distance) {
    const Polynomial copy = base + distance;
    if (!conditions.seems_less(0, copy)) return false;
    if (copies.count && !conditions.seems_less(copy, *copies.count)) return true;
    return conditions.seems_less(offset, copies.start_of(copy));
  };
  int low = 0;
  int high = 1;
  for (; is_past(low); low = 8 * low - 1) {
    if (low < -farthest) return std::nullopt;
    high = low;
  }
  for (; !is_past(high); high *= 8) {
    if (high > farthest) return std::nullopt;
    low = high;
  }
  while (low + 1 < high) {
    const int middle = low + (high - low) / 2;
    (is_past(middle) ? high : low) = middle;
  }
  return base + low;
}

}  // namespace

Polynomial guess_copy(const Copies& copies, const Polynomial& offset, std::span<const Polynomial> likely,
                      const Conditions& conditions) {
  if (copies.are_even()) {
    const Polynomial copy = guess_quotient(offset, copies.unit, conditions);
    return conditions.seems_less(offset, copy * copies.unit) ? copy - 1 : copy;
  }
  constexpr std::size_t latest = 6;
  std::vector<Polynomial> bases(likely.rbegin(),
                                likely.rbegin() + std::ssize(likely.last(std::min(likely.size(), latest))));
  bases.emplace_back();
  if (copies.count) bases.push_back(*copies.count);
  // Any base may be right where the indices are 0. With a wrong one, their squares do not cancel.
  const auto squares_left = [&](const Polynomial& base) {
    const Polynomial rest = offset - copies.start_of(base);
    return std::ranges::count_if(rest.terms(), [](const Term& term) {
      return has_index(term.monomial) && degree(term.monomial, last_variable(term.monomial)) > 1;
    });
  };
  for (const bool is_choosy : {true, false}) {
    for (const Polynomial& base : bases) {
      if (is_choosy && squares_left(base) > 0) continue;
      if (auto copy = copy_near(base, copies, offset, conditions)) return *copy;
    }
  }
  throw GivesUp("a move spans many copies of a loop that differ in length");
}

std::optional<Repetition> choose_step(const Tracks& tracks, const std::optional<Polynomial>& limit, bool with_runs,
                                      const Conditions& conditions) {
  static const Repetition single{1, std::nullopt, true};
  const Repetition* best = nullptr;
  const auto consider = [&](const Repetition& step) {
    if (step.is_run && !with_runs) return;
    if (best != nullptr && !conditions.seems_less(best->unit, step.unit)) return;
    const Polynomial twice = step.unit * 2;
    const auto is_roomy = [&](const std::optional<Polynomial>& room) {
      return !room || !conditions.seems_less(*room, room->is_constant() ? twice * 2 : twice);
    };
    const auto follows = [&](const Repetition& each) {
      return !conditions.seems_less(step.unit, each.unit) && is_roomy(each.room);
    };
    if (!is_roomy(limit) || !is_roomy(step.room) || conditions.seems_negative(step.unit - 1)) return;
    if (std::ranges::all_of(tracks, [&](const Track& track) { return std::ranges::any_of(track, follows); }))
      best = &step;
  };
  for (const Track& track : tracks) std::ranges::for_each(track, consider);
  consider(single);
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

}  // namespace nimprove::words
