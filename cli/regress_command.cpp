// Each thread takes one file at a time. With fewer files than threads, a file gets several.
#include <atomic>
#include <filesystem>
#include <shared_mutex>

#include "cli/commands.hpp"
#include "cli/printer.hpp"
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

/// The workers divide the memory. A statement that needs more than its part is tried again while the others wait.
class Regression {
 public:
  Regression(const Request& request, run::Options options, unsigned workers, Printer& printer)
      : request_(request), options_(std::move(options)), workers_(workers), printer_(printer) {}

  void check(const fs::path& path, std::size_t section) {
    printer_.heading(section, path.string());
    const auto theory = std::make_shared<const lang::Theory>(lang::read_theory(lang::Source::read(path)));
    printer_.warn_about(section, *theory);
    const std::vector<std::size_t> chosen = chosen_statements(*theory, request_);
    const std::size_t width = name_width(*theory, chosen);
    std::atomic<bool> short_of_memory = false;
    run::Options part = options_;
    part.jobs /= workers_;
    part.budget.limits.memory /= workers_;
    part.budget.limits.on_memory_refused = [&] { short_of_memory = workers_ > 1; };
    run::Verifier verifier(*theory, part);
    run::Verifier roomy(*theory, options_);
    for (const std::size_t i : chosen) {
      const run::Scope scope =
          theory->statements[i].kind == lang::StatementKind::theorem ? run::Scope::all : run::Scope::range;
      std::shared_lock sharing(memory_);
      run::Result result = verifier.decide(i, scope).result;
      sharing.unlock();
      const bool settled =
          result.counterexample ? result.counterexample->failure.least : result.verdict != run::Verdict::unknown;
      if (!settled && short_of_memory) {
        const std::scoped_lock alone(memory_);
        result = roomy.decide(i, scope).result;
      }
      printer_.add(section, {theory, std::move(result)}, width);
    }
  }

 private:
  const Request& request_;
  run::Options options_;
  unsigned workers_;
  Printer& printer_;
  std::shared_mutex memory_;
};

}  // namespace

ExitCode run_regress(const Request& request, Interruption& interruption, StatusLine& status) {
  return Printer::run(request, interruption, status, [&](Printer& printer, run::Options options) {
    std::vector<fs::path> files;
    for (std::size_t i = 0; i < request.operands.size(); ++i) {
      const std::string& operand = request.operands[i];
      printer.fill(i, operand, [&] { std::ranges::move(theorem_files(operand), std::back_inserter(files)); });
    }
    const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(files.size(), 1, options.jobs));
    Regression regression(request, std::move(options), workers, printer);
    std::atomic<std::size_t> next = 0;
    solver::run_workers(workers, [&](std::size_t) {
      for (std::size_t i = next++; i < files.size(); i = next++) {
        const std::size_t section = request.operands.size() + i;
        printer.fill(section, files[i].string(), [&] { regression.check(files[i], section); });
      }
    });
  });
}

}  // namespace nimprove::cli
