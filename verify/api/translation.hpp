// Between the types of the installed headers and our own.
#pragma once

#include <mutex>

#include "nimprove/game.hpp"
#include "nimprove/theorems.hpp"
#include "verify/decide/result.hpp"
#include "verify/queries/queries.hpp"

struct nimprove::Game::State : queries::WrittenGame {
  State(std::string_view given, GameSettings own, const Control& control, const std::string& path = {});

  std::string rules;  ///< Empty for a path.
  GameSettings settings;
  std::timed_mutex mutex;
};

namespace nimprove::library {

solver::Convention convention_of(Play play);

/// The control must outlive the options. Throws InputError.
decide::Options options_for(const Request& request, const Control& control);

/// Throws InputError.
lang::Theory theory_of(const Theorems& theorems, std::span<const std::string> columns = {});

/// Has the game to itself while it lives, under the caller's control.
class GameLock {
 public:
  GameLock(const Game& game, const Control& control);
  ~GameLock() { state_.evaluator->budget().limits().on_progress = nullptr; }

  exact::SolvedGame& operator*() const { return state_.sequence(); }
  exact::SolvedGame* operator->() const { return &state_.sequence(); }

 private:
  Game::State& state_;
  std::unique_lock<std::timed_mutex> lock_{state_.mutex, std::defer_lock};
};

}  // namespace nimprove::library
