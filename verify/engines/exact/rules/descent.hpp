// Makes sure that play ends. All moves must lower the sum of the coordinates, or else all must lower the position in
// one lexicographic order of them.
#pragma once

#include <optional>
#include <vector>

#include "solver/positions.hpp"
#include "verify/base/source.hpp"

namespace nimprove::exact {

/// "7" or "(4, 7)".
std::string position_text(const solver::Tuple& position, std::size_t dimension);

/// It knows only of the moves that it has been shown, so it says nothing about other positions.
class Descent {
 public:
  explicit Descent(std::size_t dimension) : dimension_(dimension) {}

  /// Throws Undefined, at the rule, if no order is lowered by this move and all earlier ones.
  void check(const solver::Tuple& from, const solver::Tuple& to, const Span& rule) {
    unsigned lowered = 0;
    unsigned raised = 0;
    for (std::size_t i = 0; i < dimension_; ++i) {
      lowered |= (to[i] < from[i] ? 1U : 0U) << i;
      raised |= (to[i] > from[i] ? 1U : 0U) << i;
    }
    if (lowered == 0 || raised != 0) check_mixed({from, to, lowered, raised}, rule);
  }

 private:
  struct Move {
    solver::Tuple from;
    solver::Tuple to;
    unsigned lowered;  // A bit for each coordinate.
    unsigned raised;
  };

  void check_mixed(const Move& move, const Span& rule);
  [[nodiscard]] std::string text(const Move& move) const;

  std::size_t dimension_;
  std::vector<Move> kinds_;        // One for each pair of `lowered` and `raised`.
  std::optional<Move> keeps_sum_;  // A move that does not lower it.
};

}  // namespace nimprove::exact
