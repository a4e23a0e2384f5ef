// The value of a number that a user writes on its own, such as `10^30`. Each function throws InputError, which names
// the place.
#pragma once

#include <string>

#include "verify/base/number.hpp"

namespace nimprove::queries {

lang::Number number_from(const std::string& place, const std::string& text);
/// An integer of at least `least`.
lang::Number integer_from(const std::string& place, const std::string& text, const lang::Number& least = 0);

}  // namespace nimprove::queries
