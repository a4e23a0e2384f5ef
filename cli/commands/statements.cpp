// The commands that give verdicts on statements: `verify`, `prove`, `merge`, `regress` and `export`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <shared_mutex>

#include "cli/commands/command.hpp"
#include "verify/export/export.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::cli {
namespace {

class StatementCommand : public Command {
 public:
  using Command::Command;

 protected:
  /// The file, --only and the limits of proofs.
  void declare_statements() {
    declare_file();
    list("--only", "NAME", only_, "Decide only this statement; may be repeated");
    declare_proof_limits();
  }

  /// The limits, --timeout and --seed.
  void declare_proof_limits() {
    declare_limits();
    declare_timeout("Time for one proof; on a range, in Z3 only (default: 120, in Z3 only)", true);
    value("--seed", "N", "Z3's random seed (default: 0)", [this](const std::string& text) {
      options_.limits.seed = static_cast<unsigned>(mod(queries::integer_from("--seed", text), INT32_MAX).small());
    });
  }

  /// --explain, --force and --progress, and if asked --report and --junit.
  void declare_report(bool with_files = true) {
    toggle("--explain", report_.explain, "After each verdict, outline its proof, or say what was tried");
    if (with_files) {
      path("--report", report_.page, "Also write the results as one HTML page");
      path("--junit", report_.junit, "Also write the results as JUnit XML");
    }
    declare_force();
    declare_progress();
  }

  void declare_locking() {
    flags.push_back({"--no-locks", "For a file system without locks; only one process may use a store",
                     Flag::Count::none, [this](const std::string&) { locking_ = store::Locking::off; }});
  }

  /// Runs `work`, which may throw Interrupted, and finishes the report. The inputs must not be written over.
  ExitCode print_results(const std::vector<std::string>& inputs, const std::function<void(Printer&)>& work) const {
    const files::FileWriter writer(inputs, report_.force);
    for (const std::string& output : {report_.junit, report_.page}) {
      // In `--report *.thm`, the shell names a theorem file that was meant as an input.
      if (!report_.force && (output.ends_with(".thm") || output.ends_with(".THM")))
        throw InputError(output, "this is the name of a theorem file", "name a file for the output");
      if (!output.empty()) writer.check(output);
    }
    for (const std::string& input : inputs) {
      if (files::is_same_file(input, "/dev/stdout"))
        throw InputError(input, "standard output goes to this file too", "send it to another");
    }
    if (files::is_same_file(report_.junit, report_.page))
      throw InputError(report_.page, "--junit and --report name the same file");

    const auto printer = std::make_shared<Printer>(format_, report_, writer, options_, *console_);
    interruption_->before_exit([weak = std::weak_ptr(printer)] {
      if (const auto alive = weak.lock()) alive->finish(true);
    });
    try {
      work(*printer);
    } catch (const Interrupted&) {
      return printer->finish(true);
    }
    return printer->finish(false);
  }

  std::vector<std::string> only_;
  store::Locking locking_ = store::Locking::on;
};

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

files::Syntax syntax_of(const fs::path& name) {
  using enum files::Syntax;
  return name.extension() == ".lean" ? lean : name.extension() == ".smt2" ? smt2 : markdown;
}

/// An export that fails or is interrupted must not take the place of a good one. Every member throws InputError.
class ExportFolder {
 public:
  /// Creates the folder, and refuses it if a file that must be replaced is protected.
  ExportFolder(fs::path folder, const exports::Export& proofs, const files::FileWriter& writer, Console& console)
      : folder_(std::move(folder)), proofs_(proofs), writer_(writer), console_(console) {
    try {
      fs::create_directories(folder_);
      for (const exports::File& file : proofs.files()) writer.check(folder_ / file.name);
      for (const fs::path& path : fs::directory_iterator(folder_)) {
        if (!proofs.may_write(path.filename())) continue;
        const std::string text(Source("", files::contents_of(path)).text());
        // Someone's own script is no part of the earlier export, whatever its name.
        if (syntax_of(path) == files::Syntax::smt2 && text.find(exports::script_mark) == std::string::npos) continue;
        writer.check(path);
        earlier_.push_back({path.filename(), text});
      }
    } catch (const fs::filesystem_error& error) {
      throw InputError(folder_.string(), "cannot write to this folder: " + error.code().message());
    }
  }

  enum class Extent {
    complete,
    partial,     ///< A statement could not be exported.
    broken_off,  ///< By an error or by Ctrl-C.
  };

  /// Writes what has been exported, and removes what is left of the earlier export. But unless this one is complete,
  /// an earlier one that proves more stays; `--force` changes that only for a partial one. Even then, no file
  /// stays that would pass for the proof of a theorem that is now refuted. Returns whether it wrote this export.
  bool update(Extent extent) const {
    const std::vector<exports::File> made = proofs_.files();
    std::set<std::string> lost = extent == Extent::complete ? std::set<std::string>() : proofs_.theorems_in(earlier_);
    for (const std::string& name : proofs_.theorems_in(made)) lost.erase(name);
    const auto stays = std::ranges::find_if_not(lost, [&](const std::string& name) { return proofs_.withdraws(name); });
    if (stays != lost.end() && !(extent == Extent::partial && writer_.is_forced())) {
      warn(fmt::format("nothing was written, since the earlier export here proves '{}' and this one does not{}", *stays,
                       extent == Extent::partial ? "; --force replaces it" : ""));
      withdraw_refuted();
      return false;
    }

    std::vector<files::OutputFile> changes;
    for (const auto& [name, text] : made) changes.push_back({folder_ / name, with_checksum(syntax_of(name), text)});
    // A stale file would seem to be part of the proof.
    for (const auto& [name, text] : earlier_) {
      if (std::ranges::count(made, name, &exports::File::name) == 0) changes.push_back({folder_ / name, std::nullopt});
    }
    writer_.write(changes);
    return true;
  }

 private:
  void warn(const std::string& cause) const { console_.write_error(Diagnostic(folder_.string(), cause).text()); }

  void withdraw_refuted() const {
    std::string note;
    std::vector<files::OutputFile> changes;
    for (const std::string& theorem : proofs_.theorems_in(earlier_)) {
      if (!proofs_.withdraws(theorem)) continue;
      warn(fmt::format("'{}' is now refuted, so its earlier files are removed", theorem));
      note += fmt::format(
          "\n**`{}` has since been refuted.** Its files are removed, so what rests on it is not proved.\n", theorem);
      for (const exports::File& file : earlier_) {
        if (proofs_.theorems_in({&file, 1}).contains(theorem)) changes.push_back({folder_ / file.name, std::nullopt});
      }
    }
    for (auto [name, text] : earlier_) {
      if (note.empty() || syntax_of(name) != files::Syntax::markdown) continue;
      const std::size_t second_line = text.find('\n') + 1;
      const std::size_t checksum_length =
          files::checksum_fits(text) ? text.find('\n', second_line) + 1 - second_line : 0;
      changes.push_back(
          {folder_ / name, with_checksum(syntax_of(name), text.replace(second_line, checksum_length, note))});
    }
    writer_.write(changes);
  }

  fs::path folder_;
  const exports::Export& proofs_;
  const files::FileWriter& writer_;
  Console& console_;
  std::vector<exports::File> earlier_;
};

/// `export` proves the theorems of a file, and writes proofs of them that another program can check.
class ExportCommand final : public StatementCommand {
 public:
  ExportCommand()
      : StatementCommand({"export", "Write proofs that another program can check",
                          "export proofs/additive.thm --to lean --out evidence --check"}) {
    declare_statements();
    choice("--to", make_export_, {{"smt2", exports::smt2_export}, {"lean", exports::lean_export}}, "The kind of proof")
        .is_required = true;
    Flag& out = path("--out", out_, "The folder to write to");
    out.placeholder = "DIR";
    out.is_required = true;
    toggle("--check", check_, "With --to lean: run lean on the proof, and fail unless it accepts it");
    declare_report(false);
  }

  ExitCode run() override {
    if (check_ && make_export_ != exports::lean_export) throw InputError("--check", "it needs --to lean");
    if (check_) lean_ = find_lean(options_.limits.stop);
    return print_results({file_}, [&](Printer& printer) { printer.fill(0, file_, [&] { write_proofs(printer); }); });
  }

 private:
  void write_proofs(Printer& printer) const {
    const auto theory = read_theory(file_);
    const std::vector<std::size_t> chosen = exports::statements_to_export(*theory, only_);

    const std::unique_ptr<exports::Export> proofs = make_export_(*theory, options_);
    const files::FileWriter writer({file_}, report_.force);
    const ExportFolder folder(out_, *proofs, writer, *console_);
    auto extent = ExportFolder::Extent::complete;
    try {
      printer.add_each(0, theory, chosen, [&](std::size_t i) {
        decide::Result result = proofs->add(i);
        if (!result.is_true()) extent = ExportFolder::Extent::partial;
        return result;
      });
    } catch (...) {
      folder.update(ExportFolder::Extent::broken_off);
      throw;
    }
    const bool is_written = folder.update(extent);
    if (check_) printer.add(run_lean(*proofs, is_written));
  }

  LeanVerdict run_lean(const exports::Export& proofs, bool is_written) const {
    const std::vector<exports::File> files = proofs.files();
    const fs::path path = fs::path(out_) / files.front().name;
    const std::set<std::string> theorems = proofs.theorems_in(files);
    if (!is_written) return {path, "it is from an earlier export, so lean was not run"};
    if (theorems.empty()) return {path, "it has no theorem, so lean was not run"};
    console_->set_status("lean is checking " + path.string());
    return check_with_lean(lean_, path, theorems, options_.limits.stop);
  }

  std::unique_ptr<exports::Export> (*make_export_)(const lang::Theory&, const decide::Options&) = nullptr;
  bool check_ = false;
  Lean lean_;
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

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace nimprove::cli
