// Prints the results of statements as they come, and writes the files that were asked for at the end.
#pragma once

#include <deque>
#include <functional>

#include "cli/io/console.hpp"
#include "cli/io/format.hpp"
#include "cli/io/interruption.hpp"
#include "cli/report/report.hpp"
#include "verify/sweep/options.hpp"
#include "verify/system/file_writer.hpp"

namespace nimprove::cli {

/// What the user wants besides the verdicts.
struct ReportOptions {
  bool explain = false;
  bool lists_failures = false;  ///< At the end, once more.
  std::string page;             ///< The path of an HTML report, if any.
  std::string junit;
  bool force = false;
};

/// Results come in numbered sections, which threads may fill at the same time. They are printed in order.
class Printer {
 public:
  struct Job {
    Format format;
    ReportOptions report;
    std::vector<std::string> inputs;  ///< Files that must not be written over.
  };

  /// Attaches the options to the console, runs `work`, which may throw Interrupted, and finishes the report.
  /// After Ctrl-C, another thread may finish it while `work` is still at it.
  static ExitCode run(const Job& job, sweep::Options& options, Console& console, Interruption& interruption,
                      const std::function<void(Printer&)>& work);

  Printer(const Job& job, sweep::Options options, Console& console)
      : format_(job.format),
        wanted_(job.report),
        options_(std::move(options)),
        console_(console),
        files_(job.inputs, job.report.force) {}

  [[nodiscard]] const files::FileWriter& files() const { return files_; }

  /// Runs `work` and closes the section. An InputError from it becomes part of the report.
  void fill(std::size_t section, const std::string& file, const std::function<void()>& work);
  void heading(std::size_t section, const std::string& text);
  void add(std::size_t section, Report::Entry entry, std::size_t name_width);
  void add(LeanVerdict check);

 private:
  struct Section {
    std::string text;
    Report report;
    bool closed = false;
  };
  void update(std::size_t section, const std::function<void(Section&)>& change);
  void flush(bool all);
  void print(const std::string& text);
  ExitCode finish(bool interrupted);

  Format format_;
  ReportOptions wanted_;
  sweep::Options options_;
  std::mutex mutex_;
  Console& console_;
  files::FileWriter files_;
  std::deque<Section> sections_;
  std::size_t current_ = 0;  // Those before it have been printed and are in `report_`.
  Report report_;
  bool unread_ = false;
  bool finished_ = false;
};

}  // namespace nimprove::cli
