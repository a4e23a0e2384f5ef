// The limits on steps, heaps, memory and time that a computation has.
#pragma once

#include <chrono>

#include "nimprove/control.hpp"
#include "solver/game.hpp"

namespace nimprove {
namespace solver {

// How much of the machine this process may use. A batch system or a container often grants only a part of it.

/// In bytes: the least of physical memory, the process's resource limits, its control group's limit and Slurm's grant.
std::uint64_t usable_memory();

/// The cores in the process's affinity mask, or fewer if its control group has a quota of processor time, or
/// Slurm grants fewer.
unsigned available_cores();

/// The threads that fit under a limit on address space, such as `ulimit -v` sets. Each reserves a stack and a heap.
unsigned most_threads();

}  // namespace solver

/// What kind of thing has ended some work. Where there are several causes, the last one counts.
enum class Cause {
  fragment,  ///< The method has no way to do it.
  effort,    ///< A limit on counted work.
  memory,
  timeout,  ///< The clock. Only this cause depends on the speed of the machine.
};

struct StopReason {
  // NOLINTNEXTLINE(google-explicit-constructor): most reasons are just words.
  StopReason(std::string words, Cause kind = Cause::fragment) : text(std::move(words)), cause(kind) {}

  std::string text;  ///< For people. No code reads it.
  Cause cause;
};

/// Counted work. Each method converts its own steps, so that a tick is about a microsecond of one core.
using Ticks = std::int64_t;
inline constexpr Ticks second_of_ticks = 1'000'000;

using Clock = std::chrono::steady_clock;

inline StopReason out_of_time() { return {"the time ran out; see --timeout", Cause::timeout}; }

struct Limits {
  using Heap = solver::Heap;

  std::uint64_t max_steps = 2'000'000'000;  ///< For one instance. A step is one heap or one value of a variable.
  Heap max_heap = 100'000'000'000;          ///< Heaps searched for one period.
  /// The work on a splitting or all-but game after which no period is sought any more. It is counted the same on every
  /// machine, in units of about one processor cycle.
  std::uint64_t max_effort = 30'000'000'000;
  std::uint64_t memory = solver::usable_memory() / 2;
  unsigned jobs = 1;  ///< Threads, where the work divides.
  unsigned seed = 0;  ///< Z3's.
  std::stop_token stop;
  Clock::time_point deadline = Clock::time_point::max();
  std::function<void(Heap)> on_progress;    ///< Told now and then which heap has been reached. May be empty.
  std::function<void()> on_memory_refused;  ///< Told when `require_memory` is about to throw. May be empty.

  /// A user who names a number of heaps wants them searched, whatever that takes.
  void search_up_to(Heap heaps) {
    max_heap = heaps;
    max_effort = UINT64_MAX;
  }

  /// The same, with no more than `steps` steps and a like number of heaps.
  [[nodiscard]] Limits at_most(std::uint64_t steps) const;
  /// The same, with a deadline no later than this.
  [[nodiscard]] Limits until(Clock::time_point end) const;
  /// For one of several threads, which has its share of the memory and its own request to stop.
  [[nodiscard]] Limits shared_by(std::size_t threads, std::stop_token own) const;

  /// Throws LimitReached if `count` items of `size` bytes do not fit. Call it before allocating.
  void require_memory(std::uint64_t count, std::uint64_t size, std::string_view purpose) const;

  [[nodiscard]] bool is_late() const { return deadline != Clock::time_point::max() && Clock::now() >= deadline; }
  /// Throws Interrupted if a stop was requested, and LimitReached past the deadline.
  void require_time() const;
  /// The same, and reports progress.
  void checkpoint(Heap reached) const;
};

namespace solver {

class LimitReached : public nimprove::LimitReached {
 public:
  explicit LimitReached(const std::string& text, Cause cause = Cause::fragment)
      : nimprove::LimitReached(text), cause_(cause) {}
  explicit LimitReached(const StopReason& reason) : LimitReached(reason.text, reason.cause) {}

  [[nodiscard]] StopReason reason() const { return {what(), cause_}; }

 private:
  Cause cause_;
};

LimitReached no_period_found(Heap heaps_searched);

}  // namespace solver
}  // namespace nimprove
