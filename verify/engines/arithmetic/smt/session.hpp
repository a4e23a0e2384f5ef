// One Z3 solver for one linear problem. Nothing else includes Z3.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "solver/limits.hpp"
#include "verify/engines/arithmetic/lemmas.hpp"

namespace nimprove::smt {

using solver::Clock;

/// When to give up.
struct Allowance {
  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop;
  unsigned seed = 0;
  std::uint64_t memory = UINT64_MAX;  ///< In bytes.
  solver::Ticks* ticks = nullptr;     ///< If given, the work is counted down from this. It is for one thread.

  /// For one of several threads, which has its own request to stop.
  [[nodiscard]] Allowance shared_by(std::size_t threads, std::stop_token own) const {
    return {deadline, std::move(own), seed, memory / threads};
  }
  /// How many of these threads may have a session. One takes up to 20 MiB before it does anything.
  [[nodiscard]] unsigned threads(unsigned most) const {
    return static_cast<unsigned>(std::clamp<std::uint64_t>(memory >> 26, 1, std::max(most, 1U)));
  }
  void spend(solver::Ticks used) const {
    if (ticks != nullptr) *ticks -= used;
  }
  [[nodiscard]] bool is_late() const { return Clock::now() >= deadline; }
  [[nodiscard]] bool spent() const { return stop.stop_requested() || is_late() || (ticks != nullptr && *ticks <= 0); }
};

enum class Answer {
  unsat,
  sat,
  cut_short,  ///< By its ticks or the allowance.
  gave_up,    ///< For a reason of Z3's own, which more effort would not change.
};

/// What Z3's reason for an answer of "unknown" comes to. Throws solver::LimitReached if it is a want of memory.
Answer answer_for(std::string_view reason_unknown);

/// Z3's two solvers for linear arithmetic. The older is several times faster here; the newer is better at cuts.
enum class Arithmetic { simplex, cutting };

/// Belongs to the thread that made it. Throws std::bad_alloc if Z3 cannot start, and solver::LimitReached if it
/// then runs out of memory.
class Session {
 public:
  Session(Allowance allowance, Arithmetic arithmetic);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  void add(const logic::Formula& formula);
  /// `extra` holds for this one check. Z3's work is counted in its own units, which are the same in every run.
  Answer check(solver::Ticks most, const logic::Formula& extra = {});
  /// After an answer of `sat`.
  [[nodiscard]] const logic::Model& model() const;
  /// After an answer of `gave_up`: Z3's own words.
  [[nodiscard]] const std::string& reason() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// "4.8.12".
std::string z3_version();

}  // namespace nimprove::smt
