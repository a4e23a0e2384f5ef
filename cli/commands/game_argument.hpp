// A game from the command line.
#pragma once

#include "cli/commands/flags.hpp"
#include "cli/io/console.hpp"
#include "verify/engines/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"
#include "verify/sweep/options.hpp"

namespace nimprove::cli {

/// What every command about games takes.
struct GameOptions {
  std::vector<std::string> operands;
  lang::GameFlags ending;
  sweep::Options work;

  /// Declares the operands under this name, the conventions and the limits.
  void declare(
      Flags& flags, const std::string& name = "GAME",
      const std::string& help = "Moves such as 2,5,7, a set, @FILE, an octal code such as 0.77, grundy or lasker");
  /// The operands as one text, since the shell splits {2,5,7} into three.
  [[nodiscard]] std::string joined() const;
  /// Progress goes to the console.
  [[nodiscard]] Limits limits(Console& console, const std::stop_token& stop) const;
};

/// Owns the game with all that it refers to.
class GameArgument {
 public:
  /// Throws InputError.
  GameArgument(const std::string& text, const GameOptions& options, Console& console, const std::stop_token& stop);

  exact::SolvedGame* operator->() const { return game_.get(); }
  exact::SolvedGame& operator*() const { return *game_; }

 private:
  lang::Tree tree_;
  std::unique_ptr<exact::Evaluator> evaluator_;
  exact::GamePtr game_;
};

}  // namespace nimprove::cli
