// Between the types of the installed headers and our own.
#pragma once

#include "nimprove/solver.hpp"
#include "nimprove/theorems.hpp"
#include "verify/decide/result.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::library {

solver::Convention convention_of(Play play);

/// The control must outlive the options. Throws InputError.
decide::Options options_for(const Request& request, const Control& control);

/// Throws InputError.
lang::Theory theory_of(const Theorems& theorems, std::span<const std::string> columns = {});

/// The parameters and then the variables, each with its name.
std::vector<std::pair<std::string, exact::Value>> point_of(const lang::Theory& theory,
                                                           const decide::Counterexample& counterexample);

}  // namespace nimprove::library
