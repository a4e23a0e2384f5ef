// `period` prints the least preperiod and period of one game.
#include <fmt/format.h>

#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"

namespace nimprove::cli {
namespace {

class Period final : public Command {
 public:
  void declare(Flags& flags) override {
    game_.declare(flags);
    flags.choice("--of", of_, {{"nim", solver::ValueKind::nim}, {"outcome", solver::ValueKind::outcome}},
                 "What to read off each heap (default: nim)");
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    const GameArgument game(game_.joined(), game_, console, interruption.token());
    if (game->endless_moves()) {
      throw lang::InputError(
          "GAME", "a period is certain only when a window of max S values recurs, and this set of moves is infinite",
          "look at its values with 'seq', or keep some of the moves, as in 'squares & 1..100'");
    }
    const auto [preperiod, period] = game->periodicity(of_);
    console.write_out(format == Format::json ? fmt::format("{{\"format\": 1, \"preperiod\": {}, \"period\": {}}}\n",
                                                           preperiod.str(), period.str())
                                             : fmt::format("preperiod {}\nperiod {}\n", preperiod.str(), period.str()));
    return ExitCode::success;
  }

 private:
  GameOptions game_;
  solver::ValueKind of_ = solver::ValueKind::nim;
};

}  // namespace

std::unique_ptr<Command> period_command() { return std::make_unique<Period>(); }

}  // namespace nimprove::cli
