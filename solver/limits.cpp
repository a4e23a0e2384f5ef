#include "solver/limits.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace nimprove::solver {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t number_in(const std::filesystem::path& file) {
  std::uint64_t value = 0;
  return std::ifstream(file) >> value ? value : unlimited;
}

/// The tightest limit of this process's control group and its ancestors, in version 1 or 2 of the hierarchy.
std::uint64_t control_group_limit() {
  std::uint64_t least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (auto group = std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path();;
         group = group.parent_path()) {
      least = std::min(least, number_in(root / group / (unified ? "memory.max" : "memory.limit_in_bytes")));
      if (group.empty()) break;
    }
  }
  return least;
}

std::uint64_t usable_memory() {
  auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return std::min(least, control_group_limit());
}

std::string in_units(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

}  // namespace

LimitReached no_period_found(Heap heaps_searched) {
  return LimitReached{fmt::format("no period found in the first {} heaps; see --max-heap", heaps_searched)};
}

std::uint64_t default_memory() {
  static const std::uint64_t half = usable_memory() / 2;
  return half;
}

void Limits::require_memory(std::uint64_t count, std::uint64_t size, std::string_view purpose) const {
  std::uint64_t bytes = 0;
  if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= memory) return;
  if (on_memory_refused) on_memory_refused();
  throw LimitReached(fmt::format("{} needs {} of memory, and the limit is {}; see --memory", purpose,
                                 in_units(static_cast<double>(count) * static_cast<double>(size)),
                                 in_units(static_cast<double>(memory))));
}

void Limits::checkpoint(Heap reached) const {
  if (stop.stop_requested()) throw Interrupted();
  if (on_progress) on_progress(reached);
}

}  // namespace nimprove::solver
