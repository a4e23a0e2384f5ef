// `discover` guesses and proves the nim sequences of a family, and prints them as a table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/report/discovery_json.hpp"
#include "cli/report/progress.hpp"
#include "verify/show/text/discovery_table.hpp"
#include "verify/system/checksum.hpp"

namespace nimprove::cli {
namespace {

class Discover final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.operands("FAMILY", moves_, "Moves that are polynomials in some parameters, and intervals of those");
    flags.list("--assume", "FORMULA", assumptions_,
               "A condition on the parameters; by default, several make the moves increase");
    flags.choice("--of", of_, {{"nim", solver::ValueKind::nim}, {"outcome", solver::ValueKind::outcome}},
                 "What to read off each heap (default: nim)");
    flags.path("--out", out_, "The theorem file to write");
    declare_force(flags, force_);
    declare_ending(flags, ending_);
    declare_progress(flags, progress);
    declare_limits(flags, options_);
    flags
        .value("--timeout", "SECONDS", "Time for the whole search (default: 120)",
               [this](const std::string& text) { options_.timeout = seconds_from(text); })
        .is_limit = true;
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    std::vector<Source> assumptions;
    assumptions.reserve(assumptions_.size());
    for (const std::string& text : assumptions_) assumptions.emplace_back("--assume", text);
    const discover::Family family =
        discover::read_family({"FAMILY", fmt::format("{}", fmt::join(moves_, " "))}, ending_, of_, assumptions);
    const files::FileWriter writer({}, force_);
    if (!out_.empty()) writer.check(out_);
    console.set_status("guessing");
    attach(options_, console, interruption.token());
    const discover::Discovery found = discover::discover(family, options_);

    if (!out_.empty() && found.has_statements()) writer.write(out_, with_checksum(files::Syntax::theorems, found.file));
    console.write_out(format == Format::json    ? discovery_json(family, found)
                      : format == Format::latex ? print::discovery_latex(family, found)
                                                : print::discovery_text(print::discovery_table(family, found)));
    if (!out_.empty() && !found.has_statements())
      console.write_error("nimprove: there is nothing to state, so " + printable(out_) + " was not written");
    return found.is_complete() ? ExitCode::success : ExitCode::undecided;
  }

 private:
  std::vector<std::string> moves_;
  std::vector<std::string> assumptions_;
  solver::ValueKind of_ = solver::ValueKind::nim;
  lang::GameFlags ending_;
  std::string out_;
  bool force_ = false;
  decide::Options options_;
};

}  // namespace

std::unique_ptr<Command> discover_command() { return std::make_unique<Discover>(); }

}  // namespace nimprove::cli
