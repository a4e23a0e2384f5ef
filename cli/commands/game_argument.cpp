#include "cli/commands/game_argument.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/arguments.hpp"
#include "cli/commands/shared_flags.hpp"
#include "verify/terms/moves.hpp"

namespace nimprove::cli {

void GameOptions::declare(Flags& flags, const std::string& name, const std::string& help) {
  flags.operands(name, operands, help);
  declare_ending(flags, ending);
  declare_limits(flags, work);
}

std::string GameOptions::joined() const { return fmt::format("{}", fmt::join(operands, " ")); }

Limits GameOptions::limits(Console& console, const std::stop_token& stop) const {
  Limits limits = work.limits;
  limits.stop = stop;
  limits.jobs = work.jobs;
  if (console.visible())
    limits.on_progress = [&console](solver::Heap heap) { console.set_status(fmt::format("at heap {}", heap)); };
  return limits;
}

GameArgument::GameArgument(const std::string& text, const GameOptions& options, Console& console,
                           const std::stop_token& stop) {
  const lang::Expr& game = terms::read_game_argument(tree_, text, options.ending);
  evaluator_ = std::make_unique<exact::Evaluator>(tree_, options.limits(console, stop));
  evaluator_->trust_growth();
  game_ = evaluator_->game(game);
}

}  // namespace nimprove::cli
