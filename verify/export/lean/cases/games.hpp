// Checks a game's word and finds its periods, with the hints for prelude/words/games.lean.
#pragma once

#include "verify/engines/words/mex_rule.hpp"
#include "verify/export/lean/cases/texts.hpp"

namespace nimprove::lean {

struct SolvedGame {
  words::Rules rules;  ///< With the moves as the statement lists them.
  words::Pattern pattern;
  Hints walk;  ///< Through all heaps. With a seed, through it and the pattern together, and then through the pattern.
  std::optional<Hinted<Polynomial>> period = std::nullopt;
};

/// Nothing if the pattern is not the game's.
std::optional<SolvedGame> solve_with(words::Reader& reader, const words::Rules& rules, const words::Pattern& pattern);

Hinted<Polynomial> find_period(words::Reader& reader, const words::Pattern& pattern);
Hinted<Polynomial> find_preperiod(words::Reader& reader, const words::Pattern& pattern, const Polynomial& period);

}  // namespace nimprove::lean
