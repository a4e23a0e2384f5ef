#include "verify/queries/written_number.hpp"

#include <fmt/format.h>

#include "verify/engines/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"

namespace nimprove::queries {

lang::Number number_from(const std::string& place, const std::string& text) {
  lang::Tree tree;
  const lang::Expr& e = lang::read_number(tree, {place, text});
  return exact::with_located_errors([&] { return exact::Evaluator(tree, {}).number(e); });
}

lang::Number integer_from(const std::string& place, const std::string& text, const lang::Number& least) {
  lang::Number value = number_from(place, text);
  if (value.is_integer() && value >= least) return value;
  throw lang::InputError(place, fmt::format("it must be a whole number of at least {}, not {}", least.str(), text));
}

}  // namespace nimprove::queries
