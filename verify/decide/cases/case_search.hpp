// Decides a statement case by case. The cases are taken in the order of their least instances, so that all those after
// a counterexample can be dropped.
//
// A step on a case depends on that case alone. So further threads work ahead, but their steps are recorded only in that
// order, and the search comes out as it would on one thread.
#pragma once

#include <map>

#include "verify/decide/cases/case_prover.hpp"
#include "verify/decide/evidence.hpp"

namespace nimprove::decide {

class CaseSearch {
 public:
  static constexpr std::uint64_t usual_steps_per_case = 4'000'000;

  /// The space has a box, and no set parameter. With a watcher, which sees every step at once, all are recorded at
  /// once.
  CaseSearch(const sweep::Space& space, std::size_t statement, CaseWatcher watcher = {}, bool is_strict = false);

  /// Before the first run: these take the place of the whole space, so the proof covers only them.
  void start_from(std::vector<OpenCase> cases);

  /// Goes on until all is decided, `patience` cases have been left, the ticks are used or the deadline passes.
  /// It can be called again. Throws Interrupted.
  void run(const Limits& limits, unsigned jobs, std::size_t patience, Ticks ticks = INT64_MAX,
           std::uint64_t steps_per_case = usual_steps_per_case);
  /// Whether another run with this patience would have something to do.
  [[nodiscard]] bool can_go_on(std::size_t patience) const;

  struct LeftCase {
    words::Case instances;
    StopReason reason;
  };
  /// The undecided cases, first those that were tried. Those after the counterexample are not among them.
  [[nodiscard]] std::vector<LeftCase> left() const;
  /// The least that has been found.
  [[nodiscard]] const std::optional<sweep::Counterexample>& counterexample() const { return counterexample_; }
  /// With no counterexample and nothing left, it covers the whole space.
  [[nodiscard]] const WordProof& proof() const { return proof_; }
  [[nodiscard]] bool is_witnessed() const { return is_witnessed_; }

 private:
  /// A case, with its step and the cases that this opens once some thread has taken it.
  struct Node {
    OpenCase open;
    std::optional<CaseStep> step = std::nullopt;
    std::vector<std::shared_ptr<Node>> parts = {};
  };
  using Queue = std::multimap<lang::Instance, std::shared_ptr<Node>>;

  /// Null if it lies outside the box.
  std::shared_ptr<Node> enqueue(OpenCase open);
  void keep(Node& node, CaseStep step);
  /// Returns the ticks of the step.
  Ticks record(Queue::iterator entry);
  [[nodiscard]] bool matters(const lang::Instance& least) const;

  const sweep::Box& box_;
  bool is_watched_;
  CaseProver prover_;
  Queue open_;     // Those whose steps are the next to be recorded.
  Queue untaken_;  // Those that no thread has taken, also further ahead.
  std::multimap<lang::Instance, LeftCase> left_;
  std::size_t setbacks_ = 0;
  std::optional<sweep::Counterexample> counterexample_;
  WordProof proof_;
  bool is_witnessed_ = false;
};

}  // namespace nimprove::decide
