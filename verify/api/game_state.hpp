// What a public `Game` holds, and how one call gets to use it.
#pragma once

#include <mutex>

#include "nimprove/game.hpp"
#include "verify/engines/exact/evaluator.hpp"

namespace nimprove {

struct Game::State {
  std::string written;

  lang::Tree tree;
  std::unique_ptr<exact::Evaluator> evaluator;
  exact::GamePtr solved;
  std::timed_mutex mutex;
};

namespace library {

/// Has the game to itself while it lives, under the caller's control.
class GameLock {
 public:
  GameLock(const Game& game, const Control& control);
  GameLock(const GameLock&) = delete;
  GameLock& operator=(const GameLock&) = delete;
  ~GameLock();

  exact::SolvedGame& operator*() const { return *state_.solved; }
  exact::SolvedGame* operator->() const { return state_.solved.get(); }

 private:
  Game::State& state_;
};

}  // namespace library
}  // namespace nimprove
