// One step of a proof by cases: a case is proved, refuted, split or left.
#pragma once

#include "verify/decide/cases/hypotheses.hpp"
#include "verify/decide/evidence.hpp"
#include "verify/engines/words/guess/word_finder.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::decide {

/// A case that is still to be decided.
struct OpenCase {
  words::Case instances;
  bool is_strict = false;  ///< As for `Hypotheses::settle`.
  bool is_false = false;   ///< The statement fails on all of it, so only its least instance matters.
  // How it came about. A proof that splits without end is cut off by these.
  int splits = 0;
  int divisions_by_numbers = 0;
  int divisions_by_variables = 0;
  /// If it is given, no other word is tried. It is in the variables that `instances.origin()` refers to.
  std::optional<words::Pattern> word = std::nullopt;
};

/// Every instance of the case that the statement is about lies in a proved case or an open one; unless there is a
/// counterexample, which is then the least of the case, or an obstacle.
struct CaseStep {
  std::vector<ProvedCase> proved;
  std::optional<std::pair<words::Case, words::NeedsDivision>> division;  ///< Unless it is by a number.
  std::vector<OpenCase> open;
  std::optional<sweep::Counterexample> counterexample;
  std::optional<StopReason> obstacle;
  Ticks ticks = 0;
  bool is_single = false;     ///< It was one instance that the statement is about, and is true there.
  bool is_witnessed = false;  ///< The exact evaluator has met an instance that the statement is about.
  bool was_costly = false;
};

/// For a caller who wants to see more than the verdict. Each member may be empty, and is called on any thread.
struct CaseWatcher {
  /// The evaluator is for the case that `part.origin()` refers to.
  std::function<void(const words::Case& part, words::CaseEvaluator&)> on_proved;
  std::function<void(const lang::Instance&)> on_single;
  std::function<void(const words::Case&, const words::NeedsDivision&)> on_division;
};

/// Several threads may use it at once.
class CaseProver {
 public:
  CaseProver(const sweep::Space& space, std::size_t statement, CaseWatcher watcher);

  /// `steps` bounds the guess and the check together. Throws Interrupted.
  CaseStep advance(const OpenCase& open, const Limits& limits, std::uint64_t steps);

 private:
  class Attempt;

  const sweep::Space& space_;
  const lang::Expr& formula_;
  Hypotheses hypotheses_;
  guess::WordFinder finder_;
  CaseWatcher watcher_;
};

}  // namespace nimprove::decide
