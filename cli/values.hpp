// Turns the text of a request into numbers, games and options. Each function throws InputError.
#pragma once

#include <stop_token>

#include "cli/output.hpp"
#include "cli/request.hpp"
#include "verify/exact/comparison.hpp"
#include "verify/run/options.hpp"

namespace nimprove::cli {

/// Runs `work`, and turns an undefined value into an InputError while the text that it points into still exists.
template <class Work>
auto with_located_errors(const Work& work) {
  try {
    return work();
  } catch (const exact::Undefined& error) {
    throw error.located();
  }
}

/// An integer of at least `least`. `flag` names it in errors.
lang::Number integer_from(const std::string& flag, const std::string& text, const lang::Number& least = 0);

/// The heaps from `--from` to `--to`.
exact::Window window_from(const Request& request);
/// For `--of`. Remoteness has none.
std::optional<solver::Reading> reading_from(const std::string& of);

solver::Convention convention_from(const Request& request);

/// Has the options report their progress to `status`, if that is visible.
void show_progress(run::Options& options, StatusLine& status);

run::Options options_from(const Request& request, const std::stop_token& stop);

/// The positions of the statements that `--only` names, or of all that the command is about, in the file's order.
std::vector<std::size_t> chosen_statements(const lang::Theory& theory, const Request& request);

/// The files that the command reads, or keeps its work in.
std::vector<std::string> inputs_of(const Request& request);

/// A game from the command line, with all that it refers to.
class GameArgument {
 public:
  GameArgument(const std::string& text, const Request& request, const exact::Budget& budget, StatusLine& status);
  /// The command's operands.
  GameArgument(const Request& request, const exact::Budget& budget, StatusLine& status);

  exact::SolvedGame* operator->() const { return game_.get(); }
  exact::SolvedGame& operator*() const { return *game_; }

 private:
  lang::Tree tree_;
  std::unique_ptr<exact::Evaluator> evaluator_;
  exact::GamePtr game_;
};

/// For a command about games: its limits, with progress going to `status`.
exact::Budget budget_from(const Request& request, const std::stop_token& stop, StatusLine& status);

}  // namespace nimprove::cli
