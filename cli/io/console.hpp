// What the program exchanges with its terminal: standard output, where every failure to write is noticed; standard
// error with its line of progress; and Ctrl-C. The two streams share a lock, so that results and progress do not mix.
#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

namespace nimprove::cli {

/// What the program's exit code says. docs/commands.md gives their ranking.
enum class ExitCode { success = 0, unexpected = 1, bad_input = 2, undecided = 3, interrupted = 130 };

/// The forms in which results can be printed.
enum class Format { text, csv, json, bfile, latex, walnut, dot };

inline std::string_view name_of(Format format) {
  return std::array{"text", "csv", "json", "bfile", "latex", "walnut", "dot"}.at(static_cast<std::size_t>(format));
}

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
  /// With `expects_json`, standard output is to be one JSON object, which `end_json` keeps valid if the work ends
  /// early.
  Console(bool logged, bool expects_json);
  ~Console();

  [[nodiscard]] bool visible() const { return painter_.joinable(); }
  void set_status(std::string text);
  /// Writes results without mixing them with the line. `leaves_list_open` is for a piece of a list in the JSON object.
  void write_out(std::string_view text, bool leaves_list_open = false);
  void write_error(std::string_view line);
  /// After an interruption, or else an error. In the second case nothing is printed unless the object was begun.
  void end_json(bool interrupted);

 private:
  void paint(const std::stop_token& finished);
  void erase();

  bool on_terminal_;
  std::mutex mutex_;
  std::string text_;
  bool expects_json_;          ///< None of it has been written yet.
  bool list_is_open_ = false;  ///< Some has, up to the middle of a list.
  bool json_ended_ = false;
  bool shown_ = false;
  bool mid_line_ = false;  // Results on the same terminal have not ended their line.
  std::jthread painter_;
};

/// Ctrl-C, and the SIGTERM that batch systems and containers send. Work is asked to stop; if it has not within a
/// moment, as deep inside Z3, the program ends without it. Make it before any other thread, since those must inherit
/// its mask of signals.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }
  /// What to do, on another thread, before ending a program that did not stop by itself. May be empty.
  void before_exit(std::function<void()> last_words);

 private:
  void listen(const std::stop_token& finished);

  sigset_t signals_{};
  std::stop_source stop_;
  std::mutex mutex_;
  std::function<void()> last_words_;
  std::jthread listener_;
};

}  // namespace nimprove::cli
