// `prove` decides the statements of a file for all parameters.
#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/commands/theorem_argument.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::cli {
namespace {

class Prove final : public Command {
 public:
  void declare(Flags& flags) override {
    options_.declare(flags);
    declare_report(flags, options_.report);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    return Printer::run({format, options_.report, {options_.file}}, options_.deciding, console, interruption,
                        [&](Printer& printer) {
                          printer.fill(0, options_.file, [&] {
                            const TheoremArgument file(options_, printer);
                            decide::Verifier verifier(*file.theory, options_.deciding);
                            file.report([&](std::size_t i) { return verifier.decide(i, decide::Scope::all); });
                          });
                        });
  }

 private:
  TheoremOptions options_;
};

}  // namespace

std::unique_ptr<Command> prove_command() { return std::make_unique<Prove>(); }

}  // namespace nimprove::cli
