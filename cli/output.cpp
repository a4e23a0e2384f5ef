#include "cli/output.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "verify/lang/source.hpp"

namespace nimprove::cli {
namespace {

/// Returns 0, or the error.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

void write_out(std::string_view text) {
  const int error = write_all(STDOUT_FILENO, text);
  if (error == EPIPE) throw OutputClosed();
  if (error != 0) throw lang::InputError("standard output", "cannot write: " + std::generic_category().message(error));
}

void write_error(std::string_view line) { write_all(STDERR_FILENO, std::string(line) + '\n'); }

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw lang::InputError(path.string(), "cannot write: " + std::generic_category().message(errno));
}

namespace {

void require_access(const std::filesystem::path& path) {
  std::error_code error;
  const bool exists = std::filesystem::exists(path, error);
  const std::filesystem::path tested = exists ? path : std::filesystem::absolute(path, error).parent_path();
  const int cause = std::filesystem::is_directory(path, error) ? EISDIR : access(tested.c_str(), W_OK) != 0 ? errno : 0;
  if (cause != 0) throw lang::InputError(path.string(), "cannot write: " + std::generic_category().message(cause));
}

}  // namespace

void require_writable(const std::filesystem::path& path, std::span<const std::string> inputs) {
  std::error_code error;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(path, input, error))
      throw lang::InputError(path.string(), "this file is an input, and would be overwritten");
  }
  if (path.extension() == ".thm" || path.extension() == ".THM")
    throw lang::InputError(path.string(), "this is the name of a theorem file", "name a file for the output");
  require_access(path);
}

void require_replaceable(const std::filesystem::path& path, std::string_view mark) {
  require_access(path);
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error)) return;
  std::string start(mark.size(), ' ');
  std::ifstream(path).read(start.data(), std::ssize(start));
  if (start != mark)
    throw lang::InputError(path.string(), "nimprove did not write this file, and would overwrite it",
                           "name another, or remove it");
}

StatusLine::StatusLine(bool logged) : on_terminal_(isatty(STDERR_FILENO) != 0) {
  if (on_terminal_ || logged) painter_ = std::jthread([this](const std::stop_token& finished) { paint(finished); });
}

StatusLine::~StatusLine() {
  painter_ = {};
  erase();
}

void StatusLine::set(std::string text) {
  const std::scoped_lock lock(mutex_);
  text_ = std::move(text);
}

void StatusLine::write_out(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  erase();
  if (on_terminal_ && !text.empty()) mid_line_ = !text.ends_with('\n') && isatty(STDOUT_FILENO) != 0;
  cli::write_out(text);
}

void StatusLine::write_error(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase();
  cli::write_error(line);
}

void StatusLine::erase() {
  if (shown_) write_all(STDERR_FILENO, "\r\x1B[K");
  shown_ = false;
}

void StatusLine::paint(const std::stop_token& finished) {
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  std::chrono::milliseconds pause(500);
  while (!never.wait_for(lock, finished, pause, [&] { return finished.stop_requested(); })) {
    if (mid_line_ || text_.empty()) continue;
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
    const std::string line = fmt::format("[{} s] {}", seconds.count(), lang::printable(text_));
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
