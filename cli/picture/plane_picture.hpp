// Draws a grid of coloured cells with an axis for each of two parameters. Heat maps and the report's maps use it.
#pragma once

#include <array>

#include "cli/picture/scale.hpp"

namespace nimprove::cli {

struct Plane {
  struct Axis {
    std::string name;  ///< Empty for the second axis of a strip.
    std::vector<lang::Number> values;
  };
  std::array<Axis, 2> axes;                          ///< To the right, and upwards.
  std::vector<std::uint8_t> cells;                   ///< Indices into the scale's palette. The first axis runs fastest.
  std::optional<std::size_t> marked = std::nullopt;  ///< The cell of a counterexample.
};

/// `side` is the most that the cells may take in either direction.
std::string plane_picture(const Plane& plane, const Scale& scale, std::string_view title, std::string_view caption,
                          double side);

}  // namespace nimprove::cli
