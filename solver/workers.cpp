#include "solver/workers.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace nimprove::solver {

unsigned available_cores() {
#ifdef __linux__
  // A batch system grants a job some of a machine's cores through its affinity mask.
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void run_workers(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;  // Their destructors wait.
  for (std::size_t worker = 1; worker < count; ++worker) others.push_back(std::async(std::launch::async, work, worker));
  if (count > 0) work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace nimprove::solver
