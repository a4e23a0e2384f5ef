// A family of games whose moves are polynomials in some parameters, with the assumptions on those.
#pragma once

#include "verify/engines/words/mex_rule.hpp"
#include "verify/lang/argument.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::discover {

using words::Polynomial;

struct Family {
  std::vector<std::string> parameters;  ///< In ASCII. Variable number i stands for parameter number i.
  std::vector<std::string> written;     ///< The same, as the user wrote them.
  words::Rules rules;
  std::string seed;                      ///< Its letters as the user wrote them, in digits or in P and N.
  std::vector<std::string> assumptions;  ///< As a file has them. They make all moves legal.
  Number least;                          ///< With one parameter: its least value at which the moves are legal.

  [[nodiscard]] bool has_one_parameter() const { return parameters.size() == 1; }
  /// Throws solver::LimitReached if there are too many moves, or one is too long.
  [[nodiscard]] solver::Game at(std::span<const Number> instance) const;
};

/// With several parameters the moves increase as they are written, unless an assumption orders them. Throws InputError.
Family read_family(const Source& source, const lang::GameFlags& flags, solver::ValueKind kind,
                   std::span<const Source> assumptions);

/// The family of a game in a theorem file, under these conditions. Throws InputError if it is no such family.
Family family_in(const lang::Theory& theory, const lang::Expr& game, solver::ValueKind kind,
                 std::vector<std::string> conditions);

}  // namespace nimprove::discover
