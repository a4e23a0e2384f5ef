#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/values.hpp"

namespace nimprove::cli {

ExitCode run_period(const Request& request, Interruption& interruption, StatusLine& status) {
  const GameArgument game(request, budget_from(request, interruption.token(), status), status);
  if (game->endless_moves()) {
    throw lang::InputError(
        "GAME", "a period is certain only when a window of max S values recurs, and this set of moves is infinite",
        "look at its values with 'seq', or keep some of the moves, as in 'squares & 1..100'");
  }
  const auto [preperiod, period] = game->rhythm(*reading_from(request.of));
  status.write_out(request.format == "json" ? fmt::format("{{\"format\": 1, \"preperiod\": {}, \"period\": {}}}\n",
                                                          preperiod.str(), period.str())
                                            : fmt::format("preperiod {}\nperiod {}\n", preperiod.str(), period.str()));
  return ExitCode::success;
}

}  // namespace nimprove::cli
