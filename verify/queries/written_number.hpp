// The value of a number that a user writes on its own, such as `10^30`. Each function throws InputError, which names
// the place.
#pragma once

#include <string>

#include "verify/base/number.hpp"

namespace nimprove::queries {

Number number_from(const std::string& place, const std::string& text);
/// An integer of at least `least`.
Number integer_from(const std::string& place, const std::string& text, const Number& least = 0);

}  // namespace nimprove::queries
