// How statements are decided, and who is told.
#pragma once

#include <chrono>
#include <functional>
#include <string_view>

#include "solver/workers.hpp"
#include "verify/exact/budget.hpp"
#include "verify/run/result.hpp"

namespace nimprove::store {
class Store;
}

namespace nimprove::run {

struct Progress {
  std::string_view statement;
  std::uint64_t instances = 0;  ///< Checked one by one so far.
  double rate = 0;              ///< Instances per second, of late.
  double instances_left = 0;    ///< An estimate.
  bool waiting = false;         ///< Another process is doing this sweep in the same store.
};

struct Options {
  Engine engine = Engine::automatic;
  std::chrono::duration<double> timeout{120};  ///< In Z3, for one statement.
  bool timeout_bounds_proofs = false;  ///< If so, `timeout` bounds all the work on a statement for all parameters.
  exact::Budget budget;                ///< Its stop token ends all work, with solver::Interrupted.
  unsigned jobs = solver::available_cores();
  unsigned seed = 0;                                 ///< Z3's.
  std::function<void(const Progress&)> on_progress;  ///< May be empty. Called on any thread, one call at a time.

  bool wants_obligations = false;  ///< If so, the rule for words is not used, since it leaves none.

  // These are for statements on a range, and an engine other than Z3 alone.
  store::Store* store = nullptr;      ///< Where finished work is found and kept.
  std::optional<store::Shard> shard;  ///< The only share that is swept.
  bool sweeps = true;                 ///< If not, what the store lacks is reported as missing.
};

}  // namespace nimprove::run
