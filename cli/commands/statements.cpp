// The commands that give verdicts on statements: `verify`, `prove`, `merge` and `regress`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <shared_mutex>

#include "cli/commands/statement_command.hpp"

namespace nimprove::cli {
namespace {

store::Shard shard_from(const std::string& text) {
  constexpr int most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == 0 || slash >= text.size() - 1)
    throw InputError("--shard", fmt::format("'{}' is not a shard", text), "write I/N, from 0/N to (N-1)/N");
  const Number index = queries::integer_from("--shard", text.substr(0, slash));
  const Number count = queries::integer_from("--shard", text.substr(slash + 1), 1);
  if (count > most_shards) throw InputError("--shard", "there can be at most 1,000,000 shards");
  if (index >= count) {
    throw InputError("--shard", fmt::format("there is no shard {}", text),
                     fmt::format("they count from 0, so the last is {}/{}", (count - 1).str(), count.str()));
  }
  return {static_cast<std::uint32_t>(index.small()), static_cast<std::uint32_t>(count.small())};
}

/// `verify` decides the statements of a file on its range, perhaps one shard at a time and with a store. `prove`
/// decides them for all parameters.
class Decide final : public StatementCommand {
 public:
  Decide(About own, decide::Scope scope) : StatementCommand(std::move(own)), scope_(scope) {
    declare_statements();
    if (scope == decide::Scope::range) declare_sweep();
    declare_report();
  }

  ExitCode run() override {
    if (options_.engine == decide::Engine::z3 && (options_.shard || !store_.empty())) {
      throw InputError("--engine", "Z3 takes a range as a whole, so there is nothing to store or to share",
                       "use --store and --shard with the engine auto or exact");
    }
    return print_results({file_, store_},
                         [&](Printer& printer) { printer.fill(0, file_, [&] { decide_all(printer); }); });
  }

 private:
  void declare_sweep() {
    using decide::Engine;
    declare_ranges();
    choice("--engine", options_.engine, {{"auto", Engine::automatic}, {"z3", Engine::z3}, {"exact", Engine::exact}},
           "Who decides (default: auto)");
    path("--store", store_, "Keep finished work here, and go on from what it holds");
    nonempty("--shard", "I/N", "Sweep only share I of N, counting from 0",
             [this](const std::string& text) { options_.shard = shard_from(text); });
    declare_locking();
  }

  void decide_all(Printer& printer) const {
    const auto theory = read_theory(file_);
    const std::vector<std::size_t> chosen = theory->choose_statements(only_);
    decide::Options deciding = options_;
    std::optional<store::Store> kept;
    if (!store_.empty()) {
      deciding.store = &kept.emplace(store_, store::Database::Access::write, locking_);
      kept->ask(*theory, chosen, deciding.shard ? deciding.shard->count : 1);
    }
    decide::Verifier verifier(*theory, deciding);
    printer.add_each(0, theory, chosen, [&](std::size_t i) { return verifier.decide(i, scope_); });
  }

  decide::Scope scope_;
  std::string store_;
};

/// `merge` joins the stores of sweeps, and gives the verdicts on all that they cover without sweeping anything.
class Merge final : public StatementCommand {
 public:
  Merge()
      : StatementCommand(
            {"merge", "Join the stores of a sweep, and give its verdicts", "merge shard-*.db --out all.db"}) {
    declare_operands("STORE", "Files that 'verify --store' or 'merge' wrote");
    path("--out", out_, "The store to add them to");
    declare_locking();
    declare_proof_limits();
    declare_report();
  }

  ExitCode run() override {
    std::vector<std::string> inputs = operands_;
    inputs.push_back(out_);
    return print_results(inputs, [&](Printer& printer) {
      printer.fill(0, operands_.front(), [&] { merge(printer); });
      for (const auto& [store, message] : refusals_) printer.add_error(1, {store, message});
    });
  }

 private:
  void merge(Printer& printer) {
    // All is checked in memory first, so that no file is made for stores that do not go together.
    const std::vector<std::filesystem::path> paths(operands_.begin(), operands_.end());
    std::optional<store::Store> joined(std::in_place, "", store::Database::Access::write, locking_);
    store::Store::Absorbed absorbed = joined->absorb(paths);
    refusals_ = absorbed.refusals;
    if (absorbed.entries.empty() && refusals_.empty())
      throw solver::LimitReached("these stores are empty: no sweep has begun in them");
    if (!out_.empty()) absorbed = joined.emplace(out_, store::Database::Access::write, locking_).absorb(paths);

    decide::Options deciding = options_;
    deciding.store = &*joined;
    deciding.sweeps = false;
    std::size_t width = 0;
    for (const auto& [theory, statement, meaning] : absorbed.entries)
      width = std::max(width, print::name_width(*theory, {statement}));
    std::map<const lang::Theory*, decide::Verifier> verifiers;
    std::string last_heading;
    for (std::size_t i = 0; const auto& [theory, statement, meaning] : absorbed.entries) {
      const auto verifier = verifiers.try_emplace(theory.get(), *theory, deciding).first;
      std::string heading = theory->file;
      for (const std::string& range : theory->range_texts()) heading += ", " + range;
      if (const auto own = absorbed.own_ranges.find(i++); own != absorbed.own_ranges.end())
        heading += fmt::format(" (only a part of the file's own range, {})", fmt::join(own->second, ", "));
      if (heading != std::exchange(last_heading, heading)) printer.heading(0, heading);
      printer.add(0, {theory, verifier->second.decide(statement, decide::Scope::range), true}, width);
    }
  }

  std::vector<std::pair<std::string, std::string>> refusals_;  // A store, and why a text in it gets no verdict.
};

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

/// `regress` proves the theorems and verifies the claims of many files. Each thread takes one file at a time. With
/// fewer files than threads, a file gets several.
class Regress final : public StatementCommand {
 public:
  Regress()
      : StatementCommand({"regress", "Prove the theorems and verify the claims of every .thm file under some paths",
                          "regress proofs"}) {
    declare_operands("PATH", "Files and folders");
    declare_proof_limits();
    declare_report();
  }

  ExitCode run() override {
    report_.lists_failures = true;
    return print_results(operands_, [&](Printer& printer) {
      std::vector<fs::path> files;
      for (std::size_t i = 0; i < operands_.size(); ++i)
        printer.fill(i, operands_[i],
                     [&] { std::ranges::move(theorem_files(operands_[i]), std::back_inserter(files)); });
      const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(files.size(), 1, options_.jobs));
      std::atomic<std::size_t> next = 0;
      solver::run_workers(workers, [&](std::size_t) {
        for (std::size_t i = next++; i < files.size(); i = next++) {
          const std::size_t section = operands_.size() + i;
          printer.fill(section, files[i].string(), [&] { check(files[i], workers, printer, section); });
        }
      });
    });
  }

 private:
  /// The workers divide the memory. A statement that needs more than its part is tried again while the others wait.
  void check(const fs::path& path, unsigned workers, Printer& printer, std::size_t section) {
    printer.heading(section, path.string());
    const auto theory = read_theory(path);

    std::atomic<bool> short_of_memory = false;
    decide::Options part = options_;
    part.jobs /= workers;
    part.limits = options_.limits.shared_by(workers, options_.limits.stop);
    part.limits.on_memory_refused = [&] { short_of_memory = workers > 1; };
    decide::Verifier verifier(*theory, part);
    decide::Verifier roomy(*theory, options_);
    printer.add_each(section, theory, theory->choose_statements({}), [&](std::size_t i) {
      const bool is_theorem = theory->statements[i].kind == lang::StatementKind::theorem;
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

  std::shared_mutex memory_;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
  const Command::About about{"verify", "Decide a file's statements on a range of parameters",
                             "verify proofs/additive.thm --range a=2..1000 --only partition"};
  return std::make_unique<Decide>(about, decide::Scope::range);
}

std::unique_ptr<Command> prove_command() {
  const Command::About about{"prove", "Decide a file's statements for all parameters",
                             "prove proofs/additive.thm --only nim_values --explain"};
  return std::make_unique<Decide>(about, decide::Scope::all);
}

std::unique_ptr<Command> merge_command() { return std::make_unique<Merge>(); }

std::unique_ptr<Command> regress_command() { return std::make_unique<Regress>(); }

}  // namespace nimprove::cli
