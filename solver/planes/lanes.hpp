// The periods of many small games at once, one in each lane of a vector.
#pragma once

#include <array>
#include <optional>

#include "solver/limits.hpp"

namespace nimprove::solver::planes {

/// Its moves are positive and increase, but the last stands again in the places that are left.
struct FewMoves {
  static constexpr std::size_t most = 6;
  static constexpr Heap longest = 16384;

  /// Empty if there are too many, or one is too long. They must be positive and increase.
  static std::optional<FewMoves> of(std::span<const Heap> moves) {
    if (moves.size() > most || moves.back() > longest) return std::nullopt;
    const auto at = [&](std::size_t i) { return static_cast<std::uint16_t>(moves[std::min(i, moves.size() - 1)]); };
    return FewMoves{{at(0), at(1), at(2), at(3), at(4), at(5)}};
  }

  std::array<std::uint16_t, most> moves{};
};

struct PeriodQuery {
  Convention convention;
  ValueKind value_kind;
  bool wants_preperiod = true;  ///< If not, it is given as 0.
};

/// The least period and preperiod of each game. They are certain: a whole window of max S values has recurred. A game
/// that takes too long for this method gets the period 0. It is fastest if neighbours in the list have similar moves.
void short_periods(std::span<const FewMoves> games, PeriodQuery query, const Limits& limits,
                   std::span<Periodicity> found);

}  // namespace nimprove::solver::planes
