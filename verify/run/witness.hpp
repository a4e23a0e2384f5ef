// Shows that a statement is about something: an instance that meets the assumptions, and the left side of its
// `implies`.
#pragma once

#include "verify/run/question.hpp"
#include "verify/smt/session.hpp"

namespace nimprove::run {

struct Witness {
  std::optional<Instance> instance;  ///< Confirmed by the exact evaluator.
  std::optional<std::string> doubt;  ///< With neither, there is no such instance.
};

/// Looks for an instance that meets the constraints and the premises.
Witness find_witness(const Question& question, std::span<const Expr* const> premises, const smt::Allowance& allowance);

}  // namespace nimprove::run
