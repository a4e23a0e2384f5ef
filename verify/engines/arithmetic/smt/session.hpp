// One Z3 solver for one linear problem. Nothing else includes Z3.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>

#include "verify/base/budget.hpp"
#include "verify/engines/arithmetic/lemmas.hpp"

namespace nimprove::smt {

/// How many of these threads may have a session. One takes up to 20 MiB before it does anything.
inline unsigned threads_within(const Limits& limits, unsigned most) {
  return static_cast<unsigned>(std::clamp<std::uint64_t>(limits.memory >> 26, 1, std::max(most, 1U)));
}

enum class Answer {
  unsat,
  sat,
  cut_short,  ///< By its ticks or the budget.
  gave_up,    ///< For a reason of Z3's own, which more effort would not change.
};

/// What Z3's reason for an answer of "unknown" comes to. Throws solver::LimitReached if it is a want of memory.
Answer answer_for(std::string_view reason_unknown);

/// Belongs to the thread that made it. Throws std::bad_alloc if Z3 cannot start, and solver::LimitReached if it
/// then runs out of memory.
class Session {
 public:
  /// Its work is charged to the budget, in ticks. Each restart has another seed, and every second the other solver.
  Session(Budget& budget, unsigned restarts);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  void add(const arithmetic::Formula& formula);
  /// `extra` holds for this one check. Z3's work is counted in its own units, which are the same in every run.
  Answer check(Ticks most, const arithmetic::Formula& extra = {});
  /// The places of some of these formulas that have no model together with the added ones, if Z3 finds such in time.
  std::optional<std::vector<std::size_t>> contradictory_part(Ticks most, std::span<const arithmetic::Formula> formulas);
  /// After an answer of `sat`.
  [[nodiscard]] const arithmetic::Model& model() const;
  /// After an answer of `gave_up`: Z3's own words.
  [[nodiscard]] const std::string& reason() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// "4.8.12".
std::string z3_version();

}  // namespace nimprove::smt
