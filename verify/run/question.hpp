// One statement, with all that deciding it may draw on.
#pragma once

#include "verify/logic/setting.hpp"
#include "verify/run/options.hpp"
#include "verify/run/space.hpp"

namespace nimprove::run {

struct Question {
  const Space& space;
  const lang::Statement& statement;
  /// Earlier statements that are true on the whole space, and describe a game.
  std::vector<const Expr*> established;
  const Options& options;

  [[nodiscard]] const lang::Theory& theory() const { return space.theory(); }
  [[nodiscard]] const Expr& formula() const { return *statement.formula; }
};

}  // namespace nimprove::run
