// Runs one function on several threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <stop_token>
#include <thread>
#include <vector>

namespace nimprove::solver {

/// Calls `work(0)`, ..., `work(count - 1)` at the same time, and rethrows the first exception once all have ended.
void run_workers(std::size_t count, const std::function<void(std::size_t)>& work);

/// Threads that wait between short pieces of work, for which starting new ones would cost too much.
class Team {
 public:
  /// The calling thread is one of them. The others start with the first `run`.
  explicit Team(std::size_t size) : size_(size) {}
  ~Team();

  [[nodiscard]] std::size_t size() const { return size_; }
  /// As `run_workers(size(), work)`. Only `work(0)` may throw.
  void run(const std::function<void(std::size_t)>& work);

 private:
  void serve(std::size_t worker);

  std::size_t size_;
  const std::function<void(std::size_t)>* work_ = nullptr;  // Null dismisses them.
  std::atomic<unsigned> rounds_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::vector<std::jthread> others_;
};

/// A stop source that also stops when `parent` does.
class LinkedStop {
 public:
  explicit LinkedStop(const std::stop_token& parent) : link_(parent, [this] { source_.request_stop(); }) {}

  void request() { source_.request_stop(); }
  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> link_;
};

}  // namespace nimprove::solver
