// `export` proves the theorems of a file, and writes proofs of them that another program can check.
#include "verify/export/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/statement_command.hpp"

namespace nimprove::cli {
namespace {

namespace fs = std::filesystem;

files::Syntax syntax_of(const fs::path& name) {
  using enum files::Syntax;
  return name.extension() == ".lean"   ? lean
         : name.extension() == ".smt2" ? smt2
         : name.extension() == ".tex"  ? latex
                                       : markdown;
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

class ExportCommand final : public StatementCommand {
 public:
  ExportCommand()
      : StatementCommand({"export", "Write proofs for another program to check, or for a paper",
                          "export proofs/additive.thm --to lean --out evidence --check"}) {
    declare_statements();
    choice("--to", make_export_,
           {{"smt2", exports::smt2_export}, {"lean", exports::lean_export}, {"latex", exports::latex_export}},
           "The kind of proof")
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

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace nimprove::cli
