// The one printer of formulas: sums of products, for a theorem file, a terminal or LaTeX.
#pragma once

#include <string>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove {

/// How products and powers are written: "3a * k", "3ak" or "3ak^{2}".
enum class Style { file, table, latex };

struct Summand {
  Number coefficient;
  std::vector<std::pair<std::string, unsigned>> factors;  ///< Each name, with its exponent.
};

std::string power_text(const std::string& base, const std::string& exponent, Style style);

/// "3ak + a - 1" or "(a - 1)/2", in the order given; but it does not begin with a minus sign if it need not.
std::string sum_text(std::vector<Summand> summands, Style style);

}  // namespace nimprove
