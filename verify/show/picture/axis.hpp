// An axis of a scatter plot: where each number lies on it, and its ticks. The numbers may be of any size.
#pragma once

#include <string>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::picture {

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
