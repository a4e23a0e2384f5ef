// The interface of a way to decide a statement. Each is one file in methods/ and one row in method_table.cpp, and
// scheduler.hpp says when it is called.
#pragma once

#include <memory>
#include <span>

#include "verify/decide/evidence.hpp"
#include "verify/decide/goal.hpp"

namespace nimprove::decide {

/// The statement has no counterexample. It may yet be vacuous.
struct Pass {
  Evidence evidence;
  bool witnessed = false;  ///< The method has met an instance that the statement is about.
};

/// The exact evaluator has confirmed the counterexample.
struct Refutation {
  enum class Rank {
    first,          ///< No instance before it fails.
    first_decided,  ///< Some before it are undecided, and another search would not decide them.
    any,            ///< There may be earlier ones.
  };
  Counterexample counterexample;
  Rank rank;
};

/// The method has ended without a verdict.
struct Stopped {
  enum class Role {
    main,      ///< Its reason is part of the verdict's, and its engine and counts are the result's.
    further,   ///< Its reason is added to that.
    aside,     ///< Only an explanation mentions it.
    unsuited,  ///< Nothing mentions it. The method can only help to make a counterexample least.
  };
  StopReason reason;
  Role role = Role::main;
};

/// The method has used its ticks, or is waiting for enough of them.
struct WantsMore {};

struct Step {
  std::variant<Pass, Refutation, Stopped, WantsMore> result;
  sweep::Counts counts = {};
  std::string_view name = {};  ///< If it says more exactly than the method's own name what was done.
};

/// What one step of a method may spend.
struct Share {
  Ticks ticks;
  unsigned round;  ///< From 0. The ticks double from each round to the next.
  bool is_alone;   ///< All other methods have stopped.
  bool is_next;    ///< All methods before it have stopped.
  /// When `--timeout` ends the method. Nothing but that end may depend on it.
  Clock::time_point deadline;

  /// With those of the earlier rounds.
  [[nodiscard]] Ticks ticks_so_far() const { return 2 * ticks - (ticks >> round); }
};

/// Made for one goal, whose space has a box. Members may throw Interrupted.
class Method {
 public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  /// Works on the whole space, from where the last step ended.
  virtual Step step(const Share& share) = 0;

  // The other two help to make a counterexample least, whichever method found it. Empty means that this one cannot.

  /// Looks for a counterexample among the instances of a smaller box.
  virtual std::optional<SearchResult> search_instances(const Box& /*box*/, Clock::time_point /*deadline*/) {
    return std::nullopt;
  }
  /// The same at one instance. The sides of the box past the parameters bound the statement's outer variables.
  virtual std::optional<SearchResult> search_points(const Box& /*box*/, Clock::time_point /*deadline*/) {
    return std::nullopt;
  }
};

/// A method that leaves this many instances undecided is taken to decide none.
inline constexpr std::uint64_t hopeless_instances = 50;

/// The end of a search through the instances in order, whose evidence is given if it comes out clean.
Step step_of(SearchResult found, Evidence evidence);

struct MethodRow {
  std::string_view name;   ///< As the JSON gives it.
  std::string_view label;  ///< The word before its reason for stopping.
  std::string_view title;  ///< For people.
  Engine by;
  std::set<Engine> engines;  ///< The choices of `--engine` under which it is tried.
  Ticks weight;              ///< Its ticks in the first round.
  /// Null if the method is not for such a goal.
  std::unique_ptr<Method> (*make)(const Goal& goal);
  /// If so, it comes before all others in each round. May be null.
  bool (*goes_first)(const Goal& goal) = nullptr;
  /// If so, on a range it waits until all before it have stopped, since a sweep gives a verdict either way. It is not
  /// tried at all on a shard or with a store.
  bool is_last_resort = false;
};

/// In the order in which they are tried.
std::span<const MethodRow> method_table();

}  // namespace nimprove::decide
