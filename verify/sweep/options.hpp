// What a sweep may spend, where it keeps its work, and who is told of its progress.
#pragma once

#include "solver/workers.hpp"
#include "verify/engines/exact/no_value.hpp"
#include "verify/sweep/store/coverage.hpp"

namespace nimprove::store {
class Store;
}

namespace nimprove::sweep {

struct Progress {
  std::string_view statement;
  std::uint64_t instances = 0;                        ///< Checked one by one so far.
  double rate = 0;                                    ///< Instances per second, of late.
  std::optional<double> seconds_left = std::nullopt;  ///< An estimate.
  bool waiting = false;                               ///< Another process is doing this sweep in the same store.
};

struct Options {
  Limits limits;  ///< Its stop token ends all work, with Interrupted.
  unsigned jobs = solver::available_cores();

  std::function<void(const Progress&)> on_progress;    ///< May be empty. Called on any thread, one call at a time.
  std::function<void(const std::string&)> on_warning;  ///< May be empty. Gets a whole message.

  // These are for statements on a range, and an engine other than Z3 alone.
  store::Store* store = nullptr;      ///< Where finished work is found and kept.
  std::optional<store::Shard> shard;  ///< The only share that is swept.
  bool sweeps = true;                 ///< If not, what the store lacks is reported as missing.

  [[nodiscard]] bool divides_work() const { return store != nullptr || shard; }
};

}  // namespace nimprove::sweep
