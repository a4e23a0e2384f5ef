#include "verify/queries/written_number.hpp"

#include <fmt/format.h>

#include "verify/engines/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"

namespace nimprove::queries {

Number number_from(const std::string& place, const std::string& text) {
  lang::Tree tree;
  const lang::Expr& e = lang::read_number(tree, {place, text});
  return exact::Evaluator(tree, {}).number(e);
}

Number integer_from(const std::string& place, const std::string& text, const Number& least) {
  Number value = number_from(place, text);
  if (value.is_integer() && value >= least) return value;
  throw InputError(place, fmt::format("it must be a whole number of at least {}, not {}", least.str(), text));
}

}  // namespace nimprove::queries
