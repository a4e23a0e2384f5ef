// The commands that decide statements. They differ in which files they read, and in the scope of each statement.
#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/report.hpp"
#include "cli/smt2_export.hpp"
#include "cli/values.hpp"
#include "verify/run/verifier.hpp"

namespace nimprove::cli {
namespace {

namespace fs = std::filesystem;

/// The file itself, or the theorem files under a folder, in order. Hidden files and folders are an editor's or git's.
std::vector<fs::path> theorem_files(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error), end; entry != end && !error; entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (const fs::path extension = entry->path().extension(); extension == ".thm" || extension == ".THM") {
      files.push_back(entry->path());
    }
  }
  if (error) throw lang::InputError(path.string(), "cannot read the folder: " + error.message());
  if (files.empty()) throw lang::InputError(path.string(), "there is no .thm file in this folder");
  std::ranges::sort(files);
  return files;
}

/// Prints results as they come. A second thread may finish it, after Ctrl-C.
class Printer {
 public:
  explicit Printer(bool json) : json_(json) {}

  StatusLine& status() { return status_; }

  void heading(const std::string& file) {
    const std::scoped_lock lock(mutex_);
    if (!json_) print(lang::printable(file) + "\n");
  }
  void add(Report::Entry entry, std::size_t name_width) {
    const std::scoped_lock lock(mutex_);
    if (!json_) print(result_text(entry, name_width));
    report_.entries.push_back(std::move(entry));
  }
  void add(Report::Error error) {
    const std::scoped_lock lock(mutex_);
    status_.write_error(error.message);
    report_.errors.push_back(std::move(error));
  }
  ExitCode finish(bool interrupted) {
    const std::scoped_lock lock(mutex_);
    report_.interrupted = interrupted;
    if (json_ || !report_.entries.empty() || interrupted) print(json_ ? report_json(report_) : summary_text(report_));
    closed_ = true;
    return report_.exit_code();
  }

 private:
  /// The exit code is a verdict too, so the run goes on even if nobody reads.
  void print(const std::string& text) {
    try {
      if (!closed_) status_.write_out(text);
    } catch (const OutputClosed&) {
      closed_ = true;
    }
  }

  bool json_;
  std::mutex mutex_;
  StatusLine status_;
  Report report_;
  bool closed_ = false;
};

template <class Work>
void reporting_errors(Printer& printer, const std::string& file, const Work& work) {
  try {
    work();
  } catch (const lang::InputError& error) {
    printer.add({file, error.what()});
  }
}

void run_file(const fs::path& path, const Request& request, const run::Options& options, Printer& printer) {
  const auto theory = std::make_shared<const lang::Theory>(lang::read_theory(lang::Source::read(path), request.ranges));
  const std::vector<std::size_t> chosen = chosen_statements(*theory, request);
  std::size_t name_width = 0;
  for (const std::size_t i : chosen)
    name_width = std::clamp<std::size_t>(theory->statements[i].name.size(), name_width, 40);
  run::Verifier verifier(*theory, options);
  if (request.command == "export") {
    Smt2Export files(*theory, verifier, request.out);
    for (const std::size_t i : chosen) printer.add({theory, files.add(i)}, name_width);
    return;
  }
  for (const std::size_t i : chosen) {
    const bool is_theorem = theory->statements[i].kind == lang::StatementKind::theorem;
    const bool for_all = request.command == "prove" || (request.command == "regress" && is_theorem);
    printer.add({theory, verifier.decide(i, for_all ? run::Scope::all : run::Scope::range).result}, name_width);
  }
}

}  // namespace

ExitCode run_statements(const Request& request, Interruption& interruption) {
  run::Options options = options_from(request, interruption.token());
  const auto printer = std::make_shared<Printer>(request.format == "json");
  interruption.before_exit([weak = std::weak_ptr(printer)] {
    if (const auto alive = weak.lock()) alive->finish(true);
  });
  if (printer->status().visible()) {
    options.on_progress = [&](const run::Progress& progress) {
      printer->status().set(progress.instances == 0
                                ? std::string(progress.statement)
                                : fmt::format("{}: {} instances", progress.statement, progress.instances));
    };
  }
  const bool many = request.command == "regress";
  try {
    for (const std::string& operand : request.operands) {
      std::vector<fs::path> files;
      reporting_errors(*printer, operand,
                       [&] { files = many ? theorem_files(operand) : std::vector<fs::path>{operand}; });
      for (const fs::path& file : files) {
        if (many) printer->heading(file.string());
        reporting_errors(*printer, file.string(), [&] { run_file(file, request, options, *printer); });
      }
    }
  } catch (const solver::Interrupted&) {
    return printer->finish(true);
  }
  return printer->finish(false);
}

}  // namespace nimprove::cli
