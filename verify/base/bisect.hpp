// Binary search on numbers of any size.
#pragma once

#include <functional>

#include "verify/base/number.hpp"

namespace nimprove {

/// A number in `low..high` that passes a test which `high` passes; the least, if larger numbers always pass too.
inline Number bisect(Number low, Number high, const std::function<bool(const Number&)>& passes) {
  while (low < high) {
    const Number middle = floor_div(low + high, 2);
    if (passes(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

}  // namespace nimprove
