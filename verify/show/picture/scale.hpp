// Gives each value of a picture its colour or its place on an axis, and draws the legend.
#pragma once

#include "verify/base/number.hpp"
#include "verify/show/picture/svg.hpp"

namespace nimprove::picture {

class Scale {
 public:
  /// The palette starts with one colour for each label, of which there are at most `most_categories`.
  explicit Scale(std::vector<std::string> labels);
  /// A gradient. It is logarithmic if the numbers span orders of magnitude and none is negative, and it may be.
  Scale(const Number& least, const Number& greatest, bool may_be_logarithmic = true);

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
  std::optional<Interval<Number>> ends_;
  std::optional<Interval<double>> logarithms_;  // Of the ends plus 1, if the gradient is logarithmic.
};

/// From 0 at `least` to 1 at `greatest`, which must be greater. The numbers may be vast, and close together.
double share_between(const Number& value, const Number& least, const Number& greatest);

/// A number for an axis or a title. A long one loses its middle.
std::string short_number(const Number& number);

/// The least of 1, 2, 5, 10, 20, ... that is at least `wanted`.
std::size_t round_step(double wanted);

/// An axis of a scatter plot: where each number lies on it, and its ticks. The numbers may be of any size.
class Axis {
 public:
  struct Tick {
    double position;
    std::string text;
  };

  /// It is logarithmic if none of the values is negative, they span two orders of magnitude, and a linear axis would
  /// crowd most of them into its lowest fifth. Then 0 has a place of its own below the others.
  explicit Axis(std::vector<Number> values);

  [[nodiscard]] bool is_logarithmic() const { return logarithmic_; }
  /// From 0 to 1.
  [[nodiscard]] double position(const Number& value) const;
  /// At round numbers, of which there are at most `most + 1`.
  [[nodiscard]] std::vector<Tick> ticks(std::size_t most) const;

 private:
  [[nodiscard]] std::vector<Tick> powers_of_ten(std::size_t most) const;

  Number least_;
  Number greatest_;
  bool whole_ = true;
  bool logarithmic_ = false;
  double low_ = 0;  // The exponents of ten at the ends of a logarithmic axis, and the room below it for 0.
  double high_ = 0;
  double gap_ = 0;
};

}  // namespace nimprove::picture
