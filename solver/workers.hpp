// Runs one function on several threads.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace nimprove::solver {

/// Calls `work(0)`, ..., `work(count - 1)` at the same time, and rethrows the first exception once all have ended.
void run_workers(std::size_t count, const std::function<void(std::size_t)>& work);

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
