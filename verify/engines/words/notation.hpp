// Polynomials and cases as text.
#pragma once

#include <string>

#include "verify/base/notation.hpp"
#include "verify/engines/words/case.hpp"

namespace nimprove::words {

/// The highest degree comes first. `names` has one for each variable that occurs.
std::string polynomial_text(const Polynomial& p, std::span<const std::string> names, Style style);

/// For each variable of the case that varies, the name of the parameter that it is, or else a new one.
std::vector<std::string> variable_names(const Case& instances, std::span<const std::string> parameters);

/// "a = 2t + 1, c = a + u, t >= 3", for parameters with these names.
std::string case_text(const Case& instances, std::span<const std::string> parameters);

}  // namespace nimprove::words
