// `regress` proves the theorems and verifies the claims of many files. Each thread takes one file at a time. With fewer
// files than threads, a file gets several.
#include <atomic>
#include <filesystem>
#include <shared_mutex>

#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/commands/theorem_argument.hpp"
#include "verify/decide/verifier.hpp"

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
  if (error) throw InputError(path.string(), "cannot read the folder: " + error.message());
  if (files.empty()) throw InputError(path.string(), "there is no .thm file in this folder");
  std::ranges::sort(files);
  return files;
}

class Regress final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.operands("PATH", paths_, "Files and folders");
    declare_proof_limits(flags, deciding_);
    declare_report(flags, report_);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    report_.lists_failures = true;
    return Printer::run({format, report_, paths_}, deciding_, console, interruption, [&](Printer& printer) {
      std::vector<fs::path> files;
      for (std::size_t i = 0; i < paths_.size(); ++i)
        printer.fill(i, paths_[i], [&] { std::ranges::move(theorem_files(paths_[i]), std::back_inserter(files)); });
      const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(files.size(), 1, deciding_.jobs));
      std::atomic<std::size_t> next = 0;
      solver::run_workers(workers, [&](std::size_t) {
        for (std::size_t i = next++; i < files.size(); i = next++) {
          const std::size_t section = paths_.size() + i;
          printer.fill(section, files[i].string(), [&] { check(files[i], workers, printer, section); });
        }
      });
    });
  }

 private:
  /// The workers divide the memory. A statement that needs more than its part is tried again while the others wait.
  void check(const fs::path& path, unsigned workers, Printer& printer, std::size_t section) {
    printer.heading(section, path.string());
    TheoremOptions whole_file;
    whole_file.file = path;
    const TheoremArgument file(whole_file, printer, section);

    std::atomic<bool> short_of_memory = false;
    decide::Options part = deciding_;
    part.jobs /= workers;
    part.limits.memory /= workers;
    part.limits.on_memory_refused = [&] { short_of_memory = workers > 1; };
    decide::Verifier verifier(*file.theory, part);
    decide::Verifier roomy(*file.theory, deciding_);
    file.report([&](std::size_t i) {
      const bool is_theorem = file.theory->statements[i].kind == lang::StatementKind::theorem;
      const decide::Scope scope = is_theorem ? decide::Scope::all : decide::Scope::range;
      std::shared_lock sharing(memory_);
      decide::Result result = verifier.decide(i, scope);
      sharing.unlock();
      const bool settled =
          result.counterexample ? result.counterexample->failure.least : result.verdict != decide::Verdict::unknown;
      if (settled || !short_of_memory) return result;
      const std::scoped_lock alone(memory_);
      return roomy.decide(i, scope);
    });
  }

  std::vector<std::string> paths_;
  decide::Options deciding_;
  ReportOptions report_;
  std::shared_mutex memory_;
};

}  // namespace

std::unique_ptr<Command> regress_command() { return std::make_unique<Regress>(); }

}  // namespace nimprove::cli
