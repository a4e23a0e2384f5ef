// Standard output, where every failure to write is noticed, and standard error with its line of progress. They share a
// lock, so that results and progress do not mix on a terminal.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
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

/// One line that says what a long run is doing. It shows only after a moment, and only on a terminal, unless it is to
/// be `logged`: then it is written to anything else as a line of its own, less and less often.
class Console {
 public:
  explicit Console(bool logged = false);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  [[nodiscard]] bool visible() const { return painter_.joinable(); }
  void set_status(std::string text);
  /// Writes results without mixing them with the line.
  void write_out(std::string_view text);
  void write_error(std::string_view line);

  /// Standard output is to be one JSON object, which `end_json` keeps valid if the work ends early.
  void expect_json();
  /// Writes a piece of it. `closing` closes all that is then open, except the object itself.
  void write_json_part(std::string_view text, std::string closing);
  /// After an interruption, or else an error. In the second case nothing is printed unless the object was begun.
  void end_json(bool interrupted);

 private:
  void write_locked(std::string_view text);
  void paint(const std::stop_token& finished);
  void erase();

  bool on_terminal_;
  std::mutex mutex_;
  std::string text_;
  bool expects_json_ = false;                ///< None of it has been written yet.
  std::optional<std::string> json_closing_;  ///< Some has.
  bool json_ended_ = false;
  bool shown_ = false;
  bool mid_line_ = false;  // Results on the same terminal have not ended their line.
  std::jthread painter_;
};

}  // namespace nimprove::cli
