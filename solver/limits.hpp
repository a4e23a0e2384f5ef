// The limits on heaps, memory and time that a computation has, and the exceptions that end it when one is reached.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string_view>

#include "solver/game.hpp"
#include "solver/machine.hpp"

namespace nimprove::solver {

/// A limit was hit. The message says which, and how far the work got.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

LimitReached no_period_found(Heap heaps_searched);

/// The caller asked the work to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

using Clock = std::chrono::steady_clock;

inline constexpr const char* out_of_time = "the time ran out; see --timeout";

struct Limits {
  Heap max_heap = 100'000'000'000;  ///< Heaps searched for one period.
  std::uint64_t memory = usable_memory() / 2;
  unsigned jobs = 1;  ///< Threads, where the work divides.
  std::stop_token stop;
  Clock::time_point deadline = Clock::time_point::max();
  std::function<void(Heap)> on_progress;    ///< Told now and then which heap has been reached. May be empty.
  std::function<void()> on_memory_refused;  ///< Told when `require_memory` is about to throw. May be empty.

  /// Throws LimitReached if `count` items of `size` bytes do not fit. Call it before allocating.
  void require_memory(std::uint64_t count, std::uint64_t size, std::string_view purpose) const;

  [[nodiscard]] bool is_late() const { return deadline != Clock::time_point::max() && Clock::now() >= deadline; }
  /// Throws Interrupted if a stop was requested, and LimitReached past the deadline.
  void require_time() const;
  /// The same, and reports progress.
  void checkpoint(Heap reached) const;
};

}  // namespace nimprove::solver
