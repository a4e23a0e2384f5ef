// `export` proves the theorems of a file, and writes proofs of them that another program can check.
#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/commands/theorem_argument.hpp"
#include "cli/io/export_folder.hpp"
#include "cli/io/lean_check.hpp"

namespace nimprove::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    options_.declare(flags);
    flags
        .choice("--to", make_export_, {{"smt2", exports::smt2_export}, {"lean", exports::lean_export}},
                "The kind of proof")
        .is_required = true;
    Flag& out = flags.path("--out", folder_, "The folder to write to");
    out.placeholder = "DIR";
    out.is_required = true;
    flags.toggle("--check", check_, "With --to lean: run lean on the proof, and fail unless it accepts it");
    declare_report(flags, options_.report, false);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    if (check_ && make_export_ != exports::lean_export) throw InputError("--check", "it needs --to lean");
    if (check_) lean_ = find_lean(interruption.token());
    return Printer::run(
        {format, options_.report, {options_.file}}, options_.deciding, console, interruption,
        [&](Printer& printer) { printer.fill(0, options_.file, [&] { write_proofs(printer, console); }); });
  }

 private:
  void write_proofs(Printer& printer, Console& console) const {
    TheoremArgument file(options_, printer);
    file.chosen = exports::statements_to_export(*file.theory, options_.only);

    const std::unique_ptr<exports::Export> proofs = make_export_(*file.theory, options_.deciding);
    const ExportFolder folder(folder_, *proofs, printer.files(), console);
    auto extent = ExportFolder::Extent::complete;
    try {
      file.report([&](std::size_t i) {
        decide::Result result = proofs->add(i);
        if (!result.is_true()) extent = ExportFolder::Extent::partial;
        return result;
      });
    } catch (...) {
      folder.update(ExportFolder::Extent::broken_off);
      throw;
    }
    const bool is_written = folder.update(extent);
    if (check_) printer.add(run_lean(*proofs, is_written, console));
  }

  LeanVerdict run_lean(const exports::Export& proofs, bool is_written, Console& console) const {
    const std::vector<exports::File> files = proofs.files();
    const std::filesystem::path path = std::filesystem::path(folder_) / files.front().name;
    const std::set<std::string> theorems = proofs.theorems_in(files);
    if (!is_written) return {path, "it is from an earlier export, so lean was not run"};
    if (theorems.empty()) return {path, "it has no theorem, so lean was not run"};
    console.set_status("lean is checking " + path.string());
    return check_with_lean(lean_, path, theorems, options_.deciding.limits.stop);
  }

  TheoremOptions options_;
  std::unique_ptr<exports::Export> (*make_export_)(const lang::Theory&, const decide::Options&) = nullptr;
  std::string folder_;
  bool check_ = false;
  Lean lean_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace nimprove::cli
