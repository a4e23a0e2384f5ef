#include "solver/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace nimprove {
namespace {

std::string in_units(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

}  // namespace

solver::LimitReached solver::no_period_found(Heap heaps_searched) {
  return LimitReached{fmt::format("no period found in the first {} heaps; see --max-heap", heaps_searched),
                      Cause::effort};
}

Limits Limits::at_most(std::uint64_t steps) const {
  Limits less = *this;
  less.max_steps = std::min(max_steps, steps);
  less.max_heap = std::min(max_heap, 4 * steps);
  less.max_effort = std::min(max_effort, 100 * steps);
  less.memory = std::min(memory, 64 * steps);
  return less;
}

Limits Limits::until(Clock::time_point end) const {
  Limits less = *this;
  less.deadline = std::min(deadline, end);
  return less;
}

Limits Limits::shared_by(std::size_t threads, std::stop_token own) const {
  Limits share = *this;
  share.stop = std::move(own);
  share.memory /= threads;
  share.jobs = 1;
  return share;
}

void Limits::require_memory(std::uint64_t count, std::uint64_t size, std::string_view purpose) const {
  std::uint64_t bytes = 0;
  if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= memory) return;
  if (on_memory_refused) on_memory_refused();
  throw solver::LimitReached(fmt::format("{} needs {} of memory, and the limit is {}; see --memory", purpose,
                                         in_units(static_cast<double>(count) * static_cast<double>(size)),
                                         in_units(static_cast<double>(memory))),
                             Cause::memory);
}

void Limits::require_time() const {
  if (stop.stop_requested()) throw Interrupted();
  if (is_late()) throw solver::LimitReached(out_of_time());
}

void Limits::checkpoint(Heap reached) const {
  require_time();
  if (on_progress) on_progress(reached);
}

}  // namespace nimprove
