// Gives each value of a picture its colour, and draws the legend.
#pragma once

#include <optional>

#include "verify/base/number.hpp"
#include "verify/show/picture/svg.hpp"

namespace nimprove::picture {

class Scale {
 public:
  /// The palette starts with one colour for each label, of which there are at most `most_categories`.
  explicit Scale(std::vector<std::string> labels);
  /// A gradient. It is logarithmic if the numbers span orders of magnitude and none is negative.
  Scale(const Number& least, const Number& greatest);

  /// Adds a colour with an entry of its own in the legend, and returns its index.
  std::uint8_t add(std::string label, Colour colour);
  /// In a gradient.
  [[nodiscard]] std::uint8_t index_of(const Number& value) const;
  [[nodiscard]] std::span<const Colour> palette() const { return palette_; }

  /// On one line. Returns where that ends.
  double draw_legend(Svg& svg, Point at, std::string_view title) const;

 private:
  std::vector<Colour> palette_;
  std::vector<std::string> labels_;  // Of the last colours.
  std::optional<std::pair<Number, Number>> ends_;

  std::optional<std::pair<double, double>> logarithms_;  // Of the ends plus 1, if the gradient is logarithmic.
};

/// From 0 at `least` to 1 at `greatest`, which must be greater. The numbers may be vast, and close together.
double share_between(const Number& value, const Number& least, const Number& greatest);

/// A number for an axis or a title. A long one loses its middle.
std::string short_number(const Number& number);

/// The least of 1, 2, 5, 10, 20, ... that is at least `wanted`.
std::size_t round_step(double wanted);

}  // namespace nimprove::picture
