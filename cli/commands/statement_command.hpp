// What the commands that give verdicts have in common: their flags, and the report of their results.
#pragma once

#include "cli/commands/command.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::cli {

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

}  // namespace nimprove::cli
