#include "solver/workers.hpp"

#include <future>
#include <vector>

namespace nimprove::solver {

void run_workers(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;  // Their destructors wait.
  for (std::size_t worker = 1; worker < count; ++worker) others.push_back(std::async(std::launch::async, work, worker));
  if (count > 0) work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace nimprove::solver
