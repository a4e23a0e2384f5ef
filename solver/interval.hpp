// The one type for a stretch of numbers, whatever kind of number they are.
#pragma once

#include <compare>

namespace nimprove {

/// From `low` to `high`, with both ends. Where an end is optional, a missing one is infinite.
template <class Low, class High = Low>
struct Interval {
  Low low = {};
  High high = {};

  [[nodiscard]] bool is_point() const { return high == low; }
  friend auto operator<=>(const Interval&, const Interval&) = default;
};

}  // namespace nimprove
