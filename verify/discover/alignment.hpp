// Finds how a finite word grows from one k to the next.
#pragma once

#include <map>
#include <stop_token>

#include "verify/discover/family.hpp"

namespace nimprove::discover {

/// Letters `begin..end-1` of a word have this period, and gain `growth` periods with each step of k.
struct Stretch {
  std::size_t begin;
  std::size_t end;
  std::size_t period;
  Value growth;
};

/// A word at one k, and its stretches, in order. Neighbours may overlap.
struct Alignment {
  std::string letters;
  Value k = 0;
  std::vector<Stretch> stretches;

  /// The least k at which no stretch needs a negative count.
  [[nodiscard]] Value least_k() const;
};

/// Empty unless `next` is `letters` with whole periods put into its periodic stretches. Throws solver::Interrupted.
std::optional<Alignment> align(std::string letters, std::string_view next, Value k, const std::stop_token& stop);

/// Chooses one rotation of each block, so that words share their blocks.
class Blocks {
 public:
  /// The shortest word that gives the alignment and has no negative count from `k` on, where `k >= least_k()`.
  words::Word word(const Alignment& alignment, Value k);

 private:
  std::map<std::string, std::string> chosen_;  // By the least rotation.
};

}  // namespace nimprove::discover
