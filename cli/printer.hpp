// Prints the results of statements as they come, and writes the files that were asked for at the end.
#pragma once

#include <deque>
#include <functional>

#include "cli/files/file_writer.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/report.hpp"
#include "verify/run/options.hpp"

namespace nimprove::cli {

/// Results come in numbered sections, which threads may fill at the same time. They are printed in order.
class Printer {
 public:
  /// Runs `work`, which may throw solver::Interrupted, and finishes the report. After Ctrl-C, another thread may
  /// finish it while `work` is still at it.
  static ExitCode run(const Request& request, Interruption& interruption, StatusLine& status,
                      const std::function<void(Printer&, run::Options)>& work);

  Printer(const Request& request, run::Options options, StatusLine& status, FileWriter files)
      : request_(request), options_(std::move(options)), status_(status), files_(std::move(files)) {}

  /// Runs `work` and closes the section. An InputError from it becomes part of the report.
  void fill(std::size_t section, const std::string& file, const std::function<void()>& work);
  void heading(std::size_t section, const std::string& text);
  void warn_about(std::size_t section, const lang::Theory& theory);
  void add(std::size_t section, Report::Entry entry, std::size_t name_width);

 private:
  struct Section {
    std::string text;
    std::vector<std::string> warnings;
    Report report;
    bool closed = false;
  };
  void update(std::size_t section, const std::function<void(Section&)>& change);
  void flush(bool all);
  void print(const std::string& text);
  ExitCode finish(bool interrupted);

  const Request& request_;
  run::Options options_;
  std::mutex mutex_;
  StatusLine& status_;
  FileWriter files_;
  std::deque<Section> sections_;
  std::size_t current_ = 0;  // Those before it have been printed and are in `report_`.
  Report report_;
  bool unread_ = false;
  bool finished_ = false;
};

/// The width to which the names of these statements are padded.
std::size_t name_width(const lang::Theory& theory, const std::vector<std::size_t>& statements);

}  // namespace nimprove::cli
