// The pictures of the command `plot`. Link with nimprove::plot. Both functions may throw BadInput, LimitReached or
// Interrupted.
#pragma once

#include <optional>
#include <string>

#include "nimprove/figure.hpp"
#include "nimprove/game.hpp"
#include "nimprove/theorems.hpp"

namespace nimprove {

/// The flags of the same names. `from` and `to` may be positions, such as "200,200".
struct PlotSettings {
  std::string of = "nim";
  Integer from = "0";
  std::optional<Integer> to = std::nullopt;
  std::optional<Integer> width = std::nullopt;
  Labels labels = {};
};

/// The values of a game, in coloured rows, or for several heaps on the plane.
Figure plot(const Game& game, const PlotSettings& settings = {}, const Control& control = {});

/// A number or a formula over the one or two parameters that vary in the range. Missing values give a warning.
Figure plot(const Theorems& theorems, const std::string& expression, const Labels& labels = {},
            const Request& request = {}, const Control& control = {});

}  // namespace nimprove
