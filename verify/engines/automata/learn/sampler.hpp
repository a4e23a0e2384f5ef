// Has the exact solver play a box of a game, or the sieve if the positions of its region are sparse, and guesses an
// automaton from that.
#pragma once

#include "verify/engines/automata/learn/growing_sample.hpp"
#include "verify/engines/automata/moves.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::automata {

class Sampler {
 public:
  /// The instance gives the parameters that the game uses.
  Sampler(const lang::Tree& tree, lang::Instance instance, const Game& game, Region region, const Algebra& algebra)
      : tree_(tree), instance_(std::move(instance)), game_(game), region_(std::move(region)), algebra_(algebra) {}

  /// From the positions of the region, each followed by its value, as far as they have so many digits. Those may not be
  /// fewer than before. Throws solver::LimitReached, and exact::Undefined for a faulty rule.
  std::optional<Automaton> guess(std::size_t digits);

 private:
  /// Empty if it has started the growing sample instead.
  std::optional<Sample> whole_sample(std::size_t digits);

  const lang::Tree& tree_;
  lang::Instance instance_;
  const Game& game_;
  Region region_;
  const Algebra& algebra_;
  std::optional<GrowingSample> growing_;
};

}  // namespace nimprove::automata
