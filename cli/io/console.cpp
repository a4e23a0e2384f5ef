#include "cli/io/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "verify/base/source.hpp"
#include "verify/system/descriptors.hpp"

namespace nimprove::cli {

using files::write_all;

namespace {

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

Console::Console(bool logged) : on_terminal_(isatty(STDERR_FILENO) != 0) {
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

void Console::write_out(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  json_closing_.reset();
  write_locked(text);
}

void Console::expect_json() {
  const std::scoped_lock lock(mutex_);
  expects_json_ = true;
}

void Console::write_json_part(std::string_view text, std::string closing) {
  const std::scoped_lock lock(mutex_);
  json_closing_ = std::move(closing);
  write_locked(text);
}

void Console::end_json(bool interrupted) {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::string> start = expects_json_ && interrupted ? R"({"format": 1)" : json_closing_;
  if (!start || std::exchange(json_ended_, true)) return;
  write_all(STDOUT_FILENO, fmt::format("{}, \"{}\": true}}\n", *start, interrupted ? "interrupted" : "incomplete"));
}

void Console::write_locked(std::string_view text) {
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

}  // namespace nimprove::cli
