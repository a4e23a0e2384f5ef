// Shares the effort on one statement among the methods.
//
// Nobody knows beforehand which method will decide a statement, or how soon. So they take turns, in rounds. In the
// first round each gets its weight in ticks, and in every later one twice what it had before. For example, Z3 gets 4
// seconds' worth, then words get 4, then Z3 gets 8, and so on, until one has a verdict or all have stopped. A slow
// failure thus delays a quick proof only by a constant factor.
//
// Ticks are counted and not timed, so the same method has the last word on any machine. The clock serves only
// `--timeout`, which each method has for all its steps together, and a result says if that has ended anything.
#pragma once

#include "verify/decide/method.hpp"

namespace nimprove::decide {

class Scheduler {
 public:
  explicit Scheduler(const Goal& goal);

  /// The next step of any method that is not `WantsMore`, with the method's row. Empty once all have stopped.
  std::optional<std::pair<const MethodRow*, Step>> next();

  /// Asks the methods in order for a counterexample in a box, until one has an answer.
  SearchResult search(const Box& box, bool among_points);
  /// Whether the clock has ended any of those searches.
  [[nodiscard]] bool was_search_late() const { return was_search_late_; }

 private:
  struct Entry {
    const MethodRow* row;
    std::optional<std::unique_ptr<Method>>
        method;  // Made when it is first needed, since that may decide other statements.
    Clock::duration time_left;
    bool has_stopped = false;
  };

  /// Null if it is not for this goal.
  Method* method_of(Entry& entry);
  /// Calls `work` with the method's deadline, and takes the time from what it has left.
  template <class Work>
  auto timed(Entry& entry, const Work& work);
  Step step(Entry& entry, Method& method);

  const Goal& goal_;
  std::vector<Entry> entries_;
  std::size_t turn_ = 0;  // Counted through all rounds.
  bool was_search_late_ = false;
};

}  // namespace nimprove::decide
