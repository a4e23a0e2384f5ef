// Ctrl-C, and the SIGTERM that batch systems and containers send. Work is asked to stop; if it has not within a moment,
// as deep inside Z3, the program ends without it.
#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace nimprove::cli {

/// Make it before any other thread, since those must inherit its mask of signals.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }
  /// What to do, on another thread, before ending a program that did not stop by itself. May be empty.
  void before_exit(std::function<void()> last_words);

 private:
  void listen(const std::stop_token& finished);

  std::stop_source stop_;
  std::mutex mutex_;
  std::function<void()> last_words_;
  std::jthread listener_;
};

}  // namespace nimprove::cli
