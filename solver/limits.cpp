// Checks the limits, and finds their defaults from how much of the machine this process may use.
#include "solver/limits.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <thread>

namespace nimprove {
namespace solver {
namespace {

std::string in_units(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The number at this position in a file. A missing file, "max" and -1 all mean that there is no limit.
std::uint64_t number_in(const fs::path& file, int position = 0) {
  std::ifstream text(file);
  std::int64_t value = -1;
  for (int i = 0; i <= position; ++i) text >> value;
  return text && value >= 0 ? static_cast<std::uint64_t>(value) : unlimited;
}

/// The least that `limit_of` finds in the folders of this process's control group and its ancestors, in version 1 or 2
/// of the hierarchy.
std::uint64_t control_group_limit(const std::string& controller,
                                  const std::function<std::uint64_t(const fs::path&)>& limit_of) {
  std::uint64_t least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // ID:CONTROLLER,...:PATH
    const std::size_t first = line.find(':') + 1;
    const std::size_t end = line.find(':', first);
    const std::string controllers = line.substr(first, end - first);
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    const fs::path root = fs::path("/sys/fs/cgroup") / (controllers.empty() ? "" : controller);
    for (fs::path group = fs::path(line.substr(end + 1)).relative_path();; group = group.parent_path()) {
      least = std::min(least, limit_of(root / group));
      if (group.empty()) break;
    }
  }
  return least;
}

std::uint64_t memory_of(const fs::path& group) {
  return std::min(number_in(group / "memory.max"), number_in(group / "memory.limit_in_bytes"));
}

/// A quota is so much processor time in each period. It is rounded up to whole cores.
std::uint64_t cores_of(const fs::path& group) {
  const std::uint64_t quota = std::min(number_in(group / "cpu.max"), number_in(group / "cpu.cfs_quota_us"));
  const std::uint64_t period = std::min(number_in(group / "cpu.max", 1), number_in(group / "cpu.cfs_period_us"));
  return quota == unlimited || period == unlimited || period == 0 ? unlimited : (quota + period - 1) / period;
}

std::uint64_t address_space() {
  std::uint64_t least = unlimited;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

/// Slurm need not enforce what it grants with a control group, but it says so in variables. 0 means all there is.
std::uint64_t granted(const char* variable) {
  const char* text = std::getenv(variable);
  std::int32_t amount = 0;
  std::istringstream number(text == nullptr ? "" : text);
  return number >> amount && number.eof() && amount > 0 ? static_cast<std::uint64_t>(amount) : unlimited;
}

std::uint64_t slurm_cores() {
  const std::uint64_t on_node = granted("SLURM_CPUS_ON_NODE");
  return on_node != unlimited ? on_node : granted("SLURM_CPUS_PER_TASK");
}

std::uint64_t slurm_memory() {
  std::uint64_t mebibytes = granted("SLURM_MEM_PER_NODE");
  if (const std::uint64_t each = granted("SLURM_MEM_PER_CPU"); each != unlimited)
    mebibytes = std::min(mebibytes, each * (slurm_cores() == unlimited ? 1 : slurm_cores()));
  return std::min(mebibytes, unlimited >> 20) << 20;
}

unsigned allowed_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::thread::hardware_concurrency();
}

}  // namespace

LimitReached no_period_found(Heap heaps_searched) {
  return LimitReached{fmt::format("no period found in the first {} heaps; see --max-heap", heaps_searched),
                      Cause::effort};
}

std::uint64_t usable_memory() {
  static const std::uint64_t bytes =
      std::min({static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)),
                address_space(), control_group_limit("memory", memory_of), slurm_memory()});
  return bytes;
}

unsigned available_cores() {
  static const std::uint64_t quota = std::min(control_group_limit("cpu", cores_of), slurm_cores());
  return static_cast<unsigned>(
      std::max<std::uint64_t>(1, std::min<std::uint64_t>({allowed_cores(), quota, most_threads()})));
}

unsigned most_threads() {
  // The C library reserves 8 MiB of stack and 64 MiB of heap for a thread, a job in Z3 has two threads, and half of the
  // space is for the solver's tables.
  constexpr std::uint64_t bytes_for_a_job = std::uint64_t{300} << 20;
  constexpr std::uint64_t ceiling = 1024;
  return static_cast<unsigned>(std::clamp<std::uint64_t>(address_space() / bytes_for_a_job, 1, ceiling));
}

}  // namespace solver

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
                                         solver::in_units(static_cast<double>(count) * static_cast<double>(size)),
                                         solver::in_units(static_cast<double>(memory))),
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
