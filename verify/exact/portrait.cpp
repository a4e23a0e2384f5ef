#include "verify/exact/portrait.hpp"

#include <cmath>
#include <set>

#include "verify/exact/survey.hpp"

namespace nimprove::exact {
namespace {

constexpr std::size_t longest_beat = 4096;

/// Sums of two moves; or, if none fits, lengths that would make the picture roughly square.
std::set<std::size_t> likely_beats(const SolvedGame& game, std::size_t heaps) {
  std::set<std::size_t> beats;
  const std::size_t moves = game.endless_moves() ? 0 : game.moves().size();
  for (std::size_t i = 0; i < moves; i = i == 7 ? std::max<std::size_t>(moves - 1, 8) : i + 1) {
    for (std::size_t j = 0; j < std::min<std::size_t>(i, 8); ++j) {
      const Number sum = game.moves()[i] + game.moves()[j];
      if (sum <= std::min(longest_beat, heaps / 2)) beats.insert(*sum.natural());
    }
  }
  if (!beats.empty()) return beats;
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(heaps * 2)));
  for (std::size_t beat = side; beat <= side + std::min<std::size_t>(side / 2, 64); ++beat) beats.insert(beat);
  return beats;
}

double share_repeated(const std::vector<solver::Heap>& values, std::size_t beat) {
  if (beat >= values.size()) return 0;
  const std::size_t compared = std::min<std::size_t>(values.size() - beat, 100'000);
  std::size_t same = 0;
  for (std::size_t i = values.size() - compared; i < values.size(); ++i)
    same += values[i] == values[i - beat] ? 1U : 0U;
  return static_cast<double>(same) / static_cast<double>(compared);
}

}  // namespace

Portrait portrait_of(SolvedGame& game, std::optional<solver::Reading> reading, const Number& from, const Number& to) {
  Portrait portrait{from, {}, std::nullopt};
  const std::size_t heaps = *(to + 1 - from).natural();
  game.limits().require_memory(heaps, 2 * sizeof(solver::Heap), "the picture");
  portrait.values.reserve(heaps);
  const auto keep = [&](auto run) { portrait.values.insert(portrait.values.end(), run.begin(), run.end()); };
  reading ? survey_values(game, *reading, from, to, keep) : survey_remoteness(game, from, to, keep);
  if (reading && !game.endless_moves()) portrait.rhythm = game.rhythm_within(*reading, solver::Heap{1} << 28);
  if (portrait.rhythm && portrait.rhythm->period <= std::min(longest_beat, heaps)) {
    portrait.beat = *portrait.rhythm->period.natural();
  } else {
    portrait.beat = std::ranges::max(likely_beats(game, heaps), {},
                                     [&](std::size_t beat) { return share_repeated(portrait.values, beat); });
  }
  return portrait;
}

}  // namespace nimprove::exact
