// Draws a grid of coloured cells with an axis for each of two parameters. Heat maps and the report's maps use it.
#pragma once

#include <array>

#include "verify/show/picture/labels.hpp"
#include "verify/show/picture/scale.hpp"

namespace nimprove::picture {

struct Plane {
  struct Axis {
    std::string name;  ///< Empty for the second axis of a strip.
    std::vector<Number> values;
  };
  std::array<Axis, 2> axes;                          ///< To the right, and upwards.
  std::vector<std::uint8_t> cells;                   ///< Indices into the scale's palette. The first axis runs fastest.
  std::optional<std::size_t> marked = std::nullopt;  ///< The cell of a counterexample.
  std::string title = {};
  std::string caption = {};
};

/// `side` is the most that the cells may take in either direction.
Svg plane_picture(const Plane& plane, const Scale& scale, const Labels& labels, double side);

}  // namespace nimprove::picture
