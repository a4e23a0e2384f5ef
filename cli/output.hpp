// Standard output, where every failure to write is noticed, and the status line on standard error.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

namespace nimprove::cli {

/// The reader has gone, as after `| head`. That is no error.
class OutputClosed : public std::runtime_error {
 public:
  OutputClosed() : std::runtime_error("the output was closed") {}
};

/// Writes at once. Throws OutputClosed, or InputError if the disk is full.
void write_out(std::string_view text);
void write_error(std::string_view line);
/// Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view text);
/// Throws what `write_file` would, so that long work is not done in vain, and also if the file is one of the `inputs`
/// or a theorem file.
/// It changes nothing.
void require_writable(const std::filesystem::path& path, std::span<const std::string> inputs = {});

/// Throws what `write_file` would, and also if the file holds text that does not begin with `mark`, as ours does.
void require_replaceable(const std::filesystem::path& path, std::string_view mark);

/// One line that says what a long run is doing. It shows only after a moment, and only on a terminal, unless it is to
/// be `logged`: then it is written to anything else as a line of its own, less and less often.
class StatusLine {
 public:
  explicit StatusLine(bool logged = false);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  [[nodiscard]] bool visible() const { return painter_.joinable(); }
  void set(std::string text);
  /// Writes results without mixing them with the line.
  void write_out(std::string_view text);
  void write_error(std::string_view line);

 private:
  void paint(const std::stop_token& finished);
  void erase();

  bool on_terminal_;
  std::mutex mutex_;
  std::string text_;
  bool shown_ = false;
  bool mid_line_ = false;  // Results on the same terminal have not ended their line.
  std::jthread painter_;
};

}  // namespace nimprove::cli
