// Compares the nim sequences at k and k + 1, and finds the periodic stretches that have grown. Those become the runs of
// a word, with exponents linear in k.
#pragma once

#include <map>
#include <stop_token>

#include "verify/guess/family.hpp"

namespace nimprove::guess {

/// Letters `begin..end-1` of a word have this period, and gain `growth` periods with each step of k.
struct PeriodicStretch {
  std::size_t begin;
  std::size_t end;
  std::size_t period;
  Integer growth;
};

/// A word at one k, and its stretches, in order. Neighbours may overlap.
struct Alignment {
  std::string letters;
  Integer k = 0;
  std::vector<PeriodicStretch> stretches;

  /// The least k at which no stretch needs a negative count.
  [[nodiscard]] Integer least_k() const;
};

/// Empty unless `next` is `letters` with whole periods put into its periodic stretches. Throws solver::Interrupted.
std::optional<Alignment> align(std::string letters, std::string_view next, Integer k, const std::stop_token& stop);

/// Chooses one rotation of each block, so that words share their blocks.
class Blocks {
 public:
  /// The shortest word that gives the alignment and has no negative count from `k` on, where `k >= least_k()`.
  words::Word word(const Alignment& alignment, Integer k);

 private:
  std::map<std::string, std::string> chosen_;  // By the least rotation.
};

}  // namespace nimprove::guess
