// What a computation may spend, and how it ends when that is not enough.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string_view>

#include "solver/game.hpp"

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

/// Half of what this process may use: the least of physical memory, its resource limits and its control group's limit.
std::uint64_t default_memory();

struct Limits {
  Heap max_heap = 100'000'000'000;  ///< Heaps searched for one period.
  std::uint64_t memory = default_memory();
  unsigned jobs = 1;  ///< Threads, where the work divides.
  std::stop_token stop;
  std::function<void(Heap)> on_progress;    ///< Told now and then which heap has been reached. May be empty.
  std::function<void()> on_memory_refused;  ///< Told when `require_memory` is about to throw. May be empty.

  /// Throws LimitReached if `count` items of `size` bytes do not fit. Call it before allocating.
  void require_memory(std::uint64_t count, std::uint64_t size, std::string_view purpose) const;

  /// Reports progress, and throws Interrupted if a stop was requested.
  void checkpoint(Heap reached) const;
};

}  // namespace nimprove::solver
