#include "cli/io/console.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <system_error>
#include <utility>

#include "verify/base/source.hpp"
#include "verify/system/files.hpp"

namespace nimprove::cli {
namespace {

using files::write_all;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

void write_out(std::string_view text) {
  const int error = write_all(STDOUT_FILENO, text);
  if (error == EPIPE) throw OutputClosed();
  if (error != 0) throw InputError("standard output", "cannot write: " + std::generic_category().message(error));
}

void write_error(std::string_view line) { write_all(STDERR_FILENO, std::string(line) + '\n'); }

Console::Console(bool logged, bool expects_json)
    : on_terminal_(isatty(STDERR_FILENO) != 0), expects_json_(expects_json) {
  if (on_terminal_ || logged) painter_ = std::jthread([this](const std::stop_token& finished) { paint(finished); });
}

Console::~Console() {
  painter_ = {};
  erase();
}

void Console::set_status(std::string text) {
  const std::scoped_lock lock(mutex_);
  text_ = std::move(text);
}

void Console::end_json(bool interrupted) {
  const std::scoped_lock lock(mutex_);
  const bool is_unbegun = expects_json_ && interrupted;
  if (!(is_unbegun || list_is_open_) || std::exchange(json_ended_, true)) return;
  write_all(STDOUT_FILENO, fmt::format("{}, \"{}\": true}}\n", is_unbegun ? R"({"format": 1)" : "]",
                                       interrupted ? "interrupted" : "incomplete"));
}

void Console::write_out(std::string_view text, bool leaves_list_open) {
  const std::scoped_lock lock(mutex_);
  list_is_open_ = leaves_list_open;
  if (json_ended_) return;
  expects_json_ = false;
  erase();
  if (on_terminal_ && !text.empty()) mid_line_ = !text.ends_with('\n') && isatty(STDOUT_FILENO) != 0;
  cli::write_out(text);
}

void Console::write_error(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase();
  cli::write_error(line);
}

void Console::erase() {
  if (shown_) write_all(STDERR_FILENO, "\r\x1B[K");
  shown_ = false;
}

void Console::paint(const std::stop_token& finished) {
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  std::chrono::milliseconds pause(500);
  while (!never.wait_for(lock, finished, pause, [&] { return finished.stop_requested(); })) {
    if (mid_line_ || text_.empty()) continue;
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
    const std::string line = fmt::format("[{} s] {}", seconds.count(), printable(text_));
    if (!on_terminal_) {
      cli::write_error(line);
      pause = std::min<std::chrono::milliseconds>(2 * pause, std::chrono::minutes(1));
      continue;
    }
    write_all(STDERR_FILENO, fmt::format("\r\x1B[K{:.{}}", line, terminal_width() - 1));
    shown_ = true;
  }
}

Interruption::Interruption() {
  sigemptyset(&signals_);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals_, signal);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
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
  int received = 0;
  sigwait(&signals_, &received);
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
