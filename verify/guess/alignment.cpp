#include "verify/guess/alignment.hpp"

#include <algorithm>

#include "solver/limits.hpp"

namespace nimprove::guess {
namespace {

/// How many periods a stretch must have at `alignment.k`, to have none missing at `k`.
std::size_t needed(const Alignment& alignment, const PeriodicStretch& stretch, Integer k) {
  return static_cast<std::size_t>(stretch.growth * (alignment.k - k));
}

std::string least_rotation(const std::string& block) {
  std::string least = block;
  for (std::size_t i = 1; i < block.size(); ++i) least = std::min(least, block.substr(i) + block.substr(0, i));
  return least;
}

/// The periodic stretch that reaches furthest back from `end`, among those that `next` goes on with at `at`.
std::optional<PeriodicStretch> stretch_before(std::string_view letters, std::size_t floor, std::size_t end,
                                              std::string_view next, std::size_t at, const std::stop_token& stop) {
  constexpr std::size_t least_periods = 3;
  std::optional<PeriodicStretch> best;
  for (std::size_t period = 1; least_periods * period <= end - floor; ++period) {
    if (next[at] != letters[end - period]) continue;
    if (stop.stop_requested()) throw solver::Interrupted();
    std::size_t begin = end - period;
    while (begin > 0 && letters[begin - 1] == letters[begin - 1 + period]) --begin;
    if (end - begin < least_periods * period || (best && begin >= best->begin)) continue;
    best = {begin, end, period, 0};
    if (begin <= floor) break;
  }
  return best;
}

}  // namespace

Integer Alignment::least_k() const {
  const auto fits = [&](Integer low) {
    std::size_t end = 0;
    return std::ranges::all_of(stretches, [&](const PeriodicStretch& stretch) {
      end = std::max(end, stretch.begin) + stretch.period * needed(*this, stretch, low);
      return end <= stretch.end;
    });
  };
  Integer low = k;
  while (low > 0 && fits(low - 1)) --low;
  return low;
}

std::optional<Alignment> align(std::string letters, std::string_view next, Integer k, const std::stop_token& stop) {
  Alignment found{std::move(letters), k, {}};
  const std::string_view own = found.letters;
  for (std::size_t i = 0, j = 0;;) {
    for (; i < own.size() && j < next.size() && own[i] == next[j]; ++i) ++j;
    if (j == next.size()) return i == own.size() ? std::optional(std::move(found)) : std::nullopt;
    auto stretch = stretch_before(own, found.stretches.empty() ? 0 : found.stretches.back().end, i, next, j, stop);
    if (!stretch) return std::nullopt;
    const std::size_t start = j;
    while (j < next.size() && next[j] == next[j - stretch->period]) ++j;
    if (j == start || (j - start) % stretch->period != 0) return std::nullopt;
    stretch->growth = static_cast<Integer>((j - start) / stretch->period);
    found.stretches.push_back(*stretch);
  }
}

words::Word Blocks::word(const Alignment& alignment, Integer k) {
  /// A run of each stretch so far. `saved` counts the letters that they cover, less those of blocks that are new.
  struct Choice {
    std::size_t begin = 0;
    std::size_t end = 0;
    Integer saved = 0;
    std::size_t previous = 0;
  };
  const std::string& letters = alignment.letters;
  std::vector<std::vector<Choice>> choices{{Choice()}};
  for (const PeriodicStretch& stretch : alignment.stretches) {
    const std::size_t period = stretch.period;
    const std::vector<Choice>& before = choices.back();
    const std::size_t first = std::max(stretch.begin, std::ranges::min(before, {}, &Choice::end).end);
    const std::size_t last = std::max(first, std::ranges::max(before, {}, &Choice::end).end) + period - 1;
    const std::string& usual =
        chosen_
            .try_emplace(least_rotation(letters.substr(stretch.begin, period)), letters.substr(stretch.begin, period))
            .first->second;
    std::map<std::size_t, Choice> by_end;
    for (std::size_t begin = first; begin <= std::min(last, stretch.end); ++begin) {
      std::size_t best = before.size();
      for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i].end <= begin && (best == before.size() || before[i].saved > before[best].saved)) best = i;
      }
      const std::size_t most = (stretch.end - begin) / period;
      const std::size_t fewest = needed(alignment, stretch, k);
      const std::size_t novelty = letters.compare(begin, period, usual) == 0 ? 0 : period + 1;
      for (const std::size_t count : {most, most - std::min<std::size_t>(most, 1), fewest}) {
        if (count < fewest || count > most || begin + period > stretch.end) continue;
        const Choice made{begin, begin + count * period,
                          before[best].saved + static_cast<Integer>(count * period) - static_cast<Integer>(novelty),
                          best};
        Choice& kept = by_end.try_emplace(made.end, made).first->second;
        if (made.saved > kept.saved) kept = made;
      }
    }
    if (by_end.empty()) throw words::RuleFails("the stretches of a word overlap too far");
    std::vector<Choice>& after = choices.emplace_back();
    for (const auto& [end, choice] : by_end) after.push_back(choice);
  }

  words::Word word;
  std::size_t end = letters.size();
  auto pick =
      static_cast<std::size_t>(std::ranges::max_element(choices.back(), {}, &Choice::saved) - choices.back().begin());
  for (std::size_t i = alignment.stretches.size();; --i) {
    const Choice& choice = choices[i][pick];
    if (choice.end < end) word.push_back({letters.substr(choice.end, end - choice.end)});
    if (i == 0) break;
    const PeriodicStretch& stretch = alignment.stretches[i - 1];
    const Number count = (choice.end - choice.begin) / stretch.period;
    word.push_back(
        {letters.substr(choice.begin, stretch.period), {stretch.growth, count - stretch.growth * alignment.k}});
    end = choice.begin;
    pick = choice.previous;
  }
  std::ranges::reverse(word);
  return word;
}

}  // namespace nimprove::guess
