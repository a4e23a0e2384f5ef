// One Z3 solver for one linear problem. Nothing else includes Z3.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "solver/limits.hpp"
#include "verify/logic/lemmas.hpp"

namespace nimprove::smt {

using solver::Clock;

/// When to give up.
struct Allowance {
  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop;
  unsigned seed = 0;

  [[nodiscard]] bool spent() const { return stop.stop_requested() || Clock::now() >= deadline; }
};

/// What one check may spend. Z3's own units are repeatable, but some of its loops do not count them.
struct Effort {
  unsigned units;
  Clock::duration time;
};

enum class Answer { unsat, sat, unknown };

/// Z3's two solvers for linear arithmetic. The older is several times faster here; the newer is better at cuts.
enum class Arithmetic { simplex, cutting };

/// Belongs to the thread that made it. Throws std::bad_alloc if Z3 cannot start.
class Session {
 public:
  Session(Allowance allowance, Arithmetic arithmetic);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  void add(const logic::Formula& formula);
  /// `extra` holds for this one check.
  Answer check(const Effort& effort, const logic::Formula& extra = {});
  /// After an answer of `sat`.
  [[nodiscard]] const logic::Model& model() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// "4.8.12".
std::string z3_version();

}  // namespace nimprove::smt
