// `period` prints the least preperiod and period of one game, and its saltus if it has one.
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
    if (const auto obstacle = game->obstacle_to_period()) {
      throw InputError("GAME", *obstacle,
                       game->move_set()
                           ? "look at its values with 'seq', or keep some of the moves, as in 'squares & 1..100'"
                           : "look at its values with 'seq' or 'plot'");
    }
    const exact::Cycle cycle = game->cycle(of_);
    const bool json = format == Format::json;
    std::string text = json ? R"({"format": 1)" : "";
    const auto add = [&](std::string_view name, const Number& value) {
      text += json ? fmt::format(R"(, "{}": {})", name, value.str()) : fmt::format("{} {}\n", name, value.str());
    };
    add("preperiod", cycle.start);
    add("period", cycle.period);
    if (cycle.saltus != 0) add("saltus", cycle.saltus);
    console.write_out(json ? text + "}\n" : text);
    return ExitCode::success;
  }

 private:
  GameOptions game_;
  solver::ValueKind of_ = solver::ValueKind::nim;
};

}  // namespace

std::unique_ptr<Command> period_command() { return std::make_unique<Period>(); }

}  // namespace nimprove::cli
