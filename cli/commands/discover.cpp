// `discover` guesses and proves the nim sequences of a family, and prints them as a table.
#include "cli/commands/command.hpp"
#include "verify/show/text/discovery_table.hpp"

namespace nimprove::cli {
namespace {

class Discover final : public Command {
 public:
  Discover()
      : Command({"discover",
                 "Find and prove the nim sequences of a family of games",
                 "discover '{2, 5, c}' --out two_five_c.thm",
                 {Format::text, Format::json, Format::latex}}) {
    declare_operands("FAMILY", "Moves that are polynomials in some parameters, and intervals of those");
    list("--assume", "FORMULA", assumptions_,
         "A condition on the parameters; by default, several make the moves increase");
    declare_value_kind();
    path("--out", out_, "The theorem file to write");
    declare_force();
    declare_ending();
    declare_progress();
    declare_limits();
    declare_timeout("Time for the whole search (default: 120)", false);
  }

  ExitCode run() override {
    std::vector<Source> assumptions;
    for (const std::string& text : assumptions_) assumptions.emplace_back("--assume", text);
    const discover::Family family =
        discover::read_family({"FAMILY", joined_operands()}, ending_, value_kind_, assumptions);
    const files::FileWriter writer({}, report_.force);
    if (!out_.empty()) writer.check(out_);
    console_->set_status("guessing");
    const discover::Discovery found = discover::discover(family, options_);

    if (!out_.empty() && found.has_statements()) writer.write(out_, with_checksum(files::Syntax::theorems, found.file));
    console_->write_out(format_ == Format::json    ? discovery_json(family, found)
                        : format_ == Format::latex ? print::discovery_latex(family, found)
                                                   : print::discovery_text(print::discovery_table(family, found)));
    if (!out_.empty() && !found.has_statements())
      console_->write_error("nimprove: there is nothing to state, so " + printable(out_) + " was not written");
    return found.is_complete() ? ExitCode::success : ExitCode::undecided;
  }

 private:
  std::vector<std::string> assumptions_;
};

}  // namespace

std::unique_ptr<Command> discover_command() { return std::make_unique<Discover>(); }

}  // namespace nimprove::cli
