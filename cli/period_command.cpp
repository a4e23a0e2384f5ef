#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "solver/plain.hpp"

namespace nimprove::cli {

ExitCode run_period(const Request& request, Interruption& interruption) {
  exact::Budget budget = options_from(request, interruption.token()).budget;
  const solver::Game game = game_from(request, budget);
  StatusLine status;
  if (status.visible())
    budget.limits.on_progress = [&](solver::Heap heap) { status.set(fmt::format("at heap {}", heap)); };
  const auto [preperiod, period] = solver::plain_periodicity(
      game, request.of == "nim" ? solver::Reading::nim : solver::Reading::outcome, budget.limits);
  status.write_out(request.format == "json"
                       ? fmt::format("{{\"format\": 1, \"preperiod\": {}, \"period\": {}}}\n", preperiod, period)
                       : fmt::format("preperiod {}\nperiod {}\n", preperiod, period));
  return ExitCode::success;
}

}  // namespace nimprove::cli
