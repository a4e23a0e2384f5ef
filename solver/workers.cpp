#include "solver/workers.hpp"

#include <chrono>
#include <future>

namespace nimprove::solver {
namespace {

/// Waking a thread takes as long as a usual wait, so it sleeps only after a millisecond.
void wait_for_change(const std::atomic<unsigned>& value, unsigned old) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  while (value == old && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

Team::~Team() {
  work_ = nullptr;
  ++rounds_;
  rounds_.notify_all();
}

void Team::serve(std::size_t worker) {
  for (unsigned round = 0;; ++round) {
    wait_for_change(rounds_, round);
    if (work_ == nullptr) return;
    (*work_)(worker);
    if (--busy_ == 0) busy_.notify_one();
  }
}

void Team::run(const std::function<void(std::size_t)>& work) {
  while (others_.size() + 1 < size_) others_.emplace_back([this, worker = others_.size() + 1] { serve(worker); });
  work_ = &work;
  busy_ = static_cast<unsigned>(others_.size());
  ++rounds_;
  rounds_.notify_all();
  std::exception_ptr failure;
  try {
    work(0);
  } catch (...) {
    failure = std::current_exception();
  }
  for (unsigned left = busy_; left != 0; left = busy_) wait_for_change(busy_, left);
  if (failure) std::rethrow_exception(failure);
}

void run_workers(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;  // Their destructors wait.
  for (std::size_t worker = 1; worker < count; ++worker) others.push_back(std::async(std::launch::async, work, worker));
  if (count > 0) work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace nimprove::solver
