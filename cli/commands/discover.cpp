// `discover` guesses and proves the nim sequences of a family, and prints them as a table. For one game it finds an
// automaton.
#include "cli/commands/command.hpp"
#include "verify/show/picture/pictures.hpp"
#include "verify/show/text/automaton_text.hpp"
#include "verify/show/text/discovery_table.hpp"
#include "verify/terms/moves.hpp"

namespace nimprove::cli {
namespace {

class Discover final : public Command {
 public:
  Discover()
      : Command({"discover",
                 "Find and prove the nim sequences of a family, or the automaton of one game",
                 "discover '{2, 5, c}' --out two_five_c.thm\n  nimprove discover wythoff",
                 {Format::text, Format::json, Format::latex, Format::walnut, Format::dot}}) {
    declare_operands("FAMILY|GAME",
                     "Moves that are polynomials in some parameters, and intervals of those; or one game");
    list("--assume", "FORMULA", assumptions_,
         "A condition on the parameters; by default, several make the moves increase");
    choice("--of", asked_, {{"nim", solver::ValueKind::nim}, {"outcome", solver::ValueKind::outcome}},
           "What to read off each position (default: nim on one heap, and outcome on several)");
    path("--out", out_, "The theorem file of a family; or a drawing of a game's automaton, as SVG, PNG or PDF");
    declare_force();
    declare_ending();
    declare_progress();
    declare_limits();
    declare_timeout("Time for the whole search (default: 120)", false);
  }

  ExitCode run() override { return has_parameters() ? of_family() : of_game(); }

 private:
  [[nodiscard]] bool has_parameters() const {
    try {
      lang::Tree tree;
      terms::read_game_argument(tree, joined_operands(), ending_);
      return false;
    } catch (const InputError&) {
      if (lang::may_be_family({"FAMILY", joined_operands()})) return true;
      throw;
    }
  }

  ExitCode of_game() {
    if (!assumptions_.empty()) throw InputError("--assume", "this game has no parameter");
    if (format_ == Format::latex)
      throw InputError("--format", "'latex' is for the table of a family", "draw the automaton, as in --out game.pdf");
    if (out_.ends_with(".thm"))
      throw InputError("--out", "a game without parameters has a drawing, and no theorem file",
                       "name an SVG, PNG or PDF file");
    const std::string text = joined_operands();
    const files::FileWriter writer({text.starts_with('@') ? text.substr(1) : ""}, report_.force);
    if (!out_.empty()) {
      writer.check(out_);
      picture::require_renderer(picture::format_of(out_), options_.limits.stop);
    }
    const queries::WrittenGame game(text, ending_, options_.limits);
    const solver::ValueKind usual = game.written->arity > 1 ? solver::ValueKind::outcome : solver::ValueKind::nim;
    console_->set_status("learning");
    const auto time = std::chrono::duration_cast<Clock::duration>(options_.timeout);
    const discover::GameDiscovery discovery =
        discover::discover_game(game, asked_.value_or(usual), options_.limits.until(Clock::now() + time));

    const auto* found = std::get_if<discover::GameAutomaton>(&discovery.found);
    if (found != nullptr && !out_.empty())
      writer.write(out_, render(picture::automaton_picture(discovery), picture::format_of(out_), options_.limits.stop));
    if (format_ == Format::text || format_ == Format::json) {
      console_->write_out(format_ == Format::json ? discovery_json(discovery) : print::automaton_text(discovery));
    } else if (found != nullptr) {
      console_->write_out(format_ == Format::dot ? print::automaton_dot(*found) : print::automaton_walnut(*found));
    } else {
      return end_with(std::get<StopReason>(discovery.found).text);
    }
    return found != nullptr ? ExitCode::success : ExitCode::undecided;
  }

  ExitCode of_family() {
    if (format_ == Format::walnut || format_ == Format::dot)
      throw InputError("--format", "a family has a table, and no automaton",
                       "put numbers in the place of its parameters");
    std::vector<Source> assumptions;
    for (const std::string& text : assumptions_) assumptions.emplace_back("--assume", text);
    const discover::Family family = discover::read_family({"FAMILY", joined_operands()}, ending_,
                                                          asked_.value_or(solver::ValueKind::nim), assumptions);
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

  std::vector<std::string> assumptions_;
  std::optional<solver::ValueKind> asked_;
};

}  // namespace

std::unique_ptr<Command> discover_command() { return std::make_unique<Discover>(); }

}  // namespace nimprove::cli
