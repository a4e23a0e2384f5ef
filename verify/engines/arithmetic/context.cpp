#include "verify/engines/arithmetic/context.hpp"

#include <fmt/format.h>

namespace nimprove::arithmetic {

Context::Context(Setting& given) : setting(&given) {
  NIMPROVE_ASSERT(given.fixed.size() == given.theory.parameters.size(), "each parameter is either fixed or free");
  const auto input = [this](std::string name, std::string note = {}) {
    return problem.add({std::move(name), std::move(note), meaning::Input{}, true, false});
  };
  const auto& declared = given.theory.parameters;
  const auto is_factored = [&](std::size_t i) {
    return given.factored && (i == given.factored->first || i == given.factored->second);
  };
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const std::string& name = declared[i].name;
    parameters.push_back(given.fixed[i]   ? Poly(*given.fixed[i])
                         : is_factored(i) ? input(name + ".part", name + " divided by the common factor")
                                          : input(name));
  }
  if (!given.factored) return;
  Poly& first = parameters[given.factored->first];
  Poly& second = parameters[given.factored->second];

  const Poly common = input("common.factor", fmt::format("gcd({}, {})", declared[given.factored->first].name,
                                                         declared[given.factored->second].name));
  outline.note(fmt::format("{} and {} are written as their gcd times two coprime numbers.",
                           declared[given.factored->first].declared.text(),
                           declared[given.factored->second].declared.text()));
  problem.assume_coprime(first, second);
  first = first * common;
  second = second * common;
}

Poly Context::fresh(const std::string& name, bool natural) {
  return problem.add({name, {}, meaning::Input{}, natural, true});
}

std::vector<Poly> Context::values_for(const Expr& e) const {
  std::vector<Poly> values;
  for (const std::uint32_t variable : e.free) values.push_back(variables.at(variable));
  return values;
}

}  // namespace nimprove::arithmetic
