#include "cli/io/interruption.hpp"

#include <pthread.h>
#include <unistd.h>

#include <csignal>

#include "cli/io/exit_code.hpp"

namespace nimprove::cli {
namespace {

sigset_t only_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

Interruption::Interruption() {
  const sigset_t signals = only_interrupt();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ = std::jthread([this](const std::stop_token& finished) { listen(finished); });
}

Interruption::~Interruption() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGINT);
}

void Interruption::before_exit(std::function<void()> last_words) {
  const std::scoped_lock lock(mutex_);
  last_words_ = std::move(last_words);
}

void Interruption::listen(const std::stop_token& finished) {
  using namespace std::chrono_literals;
  const sigset_t signals = only_interrupt();
  int received = 0;
  sigwait(&signals, &received);
  stop_.request_stop();
  for (auto waited = 0ms; waited < 500ms; waited += 5ms) {
    if (finished.stop_requested()) return;
    std::this_thread::sleep_for(5ms);
  }
  // Even the last words may block, on a full pipe.
  std::thread([this] {
    const std::scoped_lock lock(mutex_);
    if (last_words_) last_words_();
  }).detach();
  std::this_thread::sleep_for(200ms);
  _exit(static_cast<int>(ExitCode::interrupted));
}

}  // namespace nimprove::cli
