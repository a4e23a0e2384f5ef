#include "verify/discover/blocks.hpp"

#include <algorithm>

#include "verify/engines/words/guess/editing.hpp"

namespace nimprove::discover {
namespace {

/// How many periods a stretch must have at `alignment.k`, to have none missing at `k`.
std::size_t needed(const Alignment& alignment, const PeriodicStretch& stretch, Integer k) {
  return static_cast<std::size_t>(stretch.growth * (alignment.k - k));
}

Letters least_rotation(const Letters& block) {
  Letters least = block;
  for (std::size_t i = 1; i < block.size(); ++i) least = std::min(least, block.substr(i) + block.substr(0, i));
  return least;
}

std::size_t primitive_length(const Letters& block) { return (block + block).find(block, 1); }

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

std::optional<Alignment> align(const words::Word& word, Integer k) {
  constexpr Integer longest = 20'000'000;
  Alignment found{{}, k, {}};
  if (!guess::spell(word.with([&](const words::Polynomial& p) { return p.with(0, k); }), longest, found.letters))
    return std::nullopt;
  const Letters& letters = found.letters;
  const auto place = [&](std::size_t item) { return *word.starts()[item].with(0, k).constant().natural(); };
  for (std::size_t i = 0; i < word.items().size(); ++i) {
    const words::Item& run = word.items()[i];
    if (!run.is_run() || !run.lift().is_constant() || !run.count().is_linear_in(0)) return std::nullopt;
    if (run.count().is_constant()) continue;
    const std::size_t period = primitive_length(run.letters());
    const Integer growth = (run.count().coefficient(words::monomial(0)) * run.letters().size() / period).small();
    std::size_t begin = place(i);
    std::size_t end = place(i + 1);
    if (end - begin < period) return std::nullopt;
    while (begin > 0 && letters[begin - 1] == letters[begin - 1 + period]) --begin;
    while (end < letters.size() && letters[end] == letters[end - period]) ++end;
    if (!found.stretches.empty() && found.stretches.back().begin == begin && found.stretches.back().end == end) {
      found.stretches.back().growth += growth;
    } else {
      found.stretches.push_back({begin, end, period, growth});
    }
  }
  return found;
}

words::Word Blocks::word(const Alignment& alignment, Integer k) {
  /// A run of each stretch so far. `saved` counts the letters that they cover, less those of blocks that are new.
  struct Choice {
    std::size_t begin = 0;
    std::size_t end = 0;
    Integer saved = 0;
    std::size_t previous = 0;
  };
  const Letters& letters = alignment.letters;
  std::vector<std::vector<Choice>> choices{{Choice()}};
  for (const PeriodicStretch& stretch : alignment.stretches) {
    const std::size_t period = stretch.period;
    const std::vector<Choice>& before = choices.back();
    const std::size_t first = std::max(stretch.begin, std::ranges::min(before, {}, &Choice::end).end);
    const std::size_t last = std::max(first, std::ranges::max(before, {}, &Choice::end).end) + period - 1;
    const Letters& usual =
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
    if (by_end.empty()) throw words::GivesUp("the stretches of a word overlap too far");
    std::vector<Choice>& after = choices.emplace_back();
    for (const auto& [end, choice] : by_end) after.push_back(choice);
  }

  std::vector<words::Item> backwards;
  std::size_t end = letters.size();
  auto pick =
      static_cast<std::size_t>(std::ranges::max_element(choices.back(), {}, &Choice::saved) - choices.back().begin());
  for (std::size_t i = alignment.stretches.size();; --i) {
    const Choice& choice = choices[i][pick];
    if (choice.end < end) backwards.emplace_back(letters.substr(choice.end, end - choice.end));
    if (i == 0) break;
    const PeriodicStretch& stretch = alignment.stretches[i - 1];
    backwards.emplace_back(
        letters.substr(choice.begin, stretch.period),
        (words::Polynomial::of(0) - alignment.k) * stretch.growth + (choice.end - choice.begin) / stretch.period);
    end = choice.begin;
    pick = choice.previous;
  }
  words::Word word;
  for (auto item = backwards.rbegin(); item != backwards.rend(); ++item) word.append(std::move(*item));
  return word;
}

}  // namespace nimprove::discover
