// How statements are decided, and who is told.
#pragma once

#include <chrono>
#include <functional>
#include <string_view>

#include "solver/workers.hpp"
#include "verify/exact/budget.hpp"
#include "verify/run/result.hpp"

namespace nimprove::run {

struct Progress {
  std::string_view statement;
  std::uint64_t instances = 0;  ///< Checked one by one so far.
};

struct Options {
  Engine engine = Engine::automatic;
  std::chrono::duration<double> timeout{120};  ///< In Z3, for one statement.
  exact::Budget budget;                        ///< Its stop token ends all work, with solver::Interrupted.
  unsigned jobs = solver::available_cores();
  unsigned seed = 0;                                 ///< Z3's.
  std::function<void(const Progress&)> on_progress;  ///< May be empty. Called on any thread, one call at a time.
};

}  // namespace nimprove::run
