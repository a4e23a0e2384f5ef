// `plot` draws the values of one game, or an expression over one or two parameters of a theorem file.
#include <fmt/format.h>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/io/json_value.hpp"
#include "cli/report/progress.hpp"
#include "verify/show/picture/game_plot.hpp"
#include "verify/show/picture/parameter_plot.hpp"
#include "verify/show/picture/render.hpp"

namespace nimprove::cli {
namespace {

void declare_label(Flags& flags, const std::string& name, std::optional<std::string>& label, const std::string& what) {
  flags.add({name, what + "; an empty text leaves it out", Flag::Count::one,
             [&label](const std::string& text) { label = text; }, "TEXT"});
}

class Plot final : public Command {
 public:
  void declare(Flags& flags) override {
    game_.declare(flags, "GAME|FILE", "The moves, as for seq; or a .thm file");
    flags.list("--of", "EXPR", of_, "For a game: nim, outcome or remoteness. For a file: a number or a formula");
    flags.path("--out", out_, "A .png, a .pdf or an SVG file (default: SVG on standard output)");
    declare_force(flags, force_);
    declare_heaps(flags, heaps_);
    flags.value("--width", "N", "Heaps in a row (default: a length at which the values line up)",
                [this](const std::string& text) { width_ = integer_from("--width", text, 1); });
    declare_label(flags, "--title", labels_.title, "The title");
    declare_label(flags, "--xlabel", labels_.x, "The name of the horizontal axis");
    declare_label(flags, "--ylabel", labels_.y, "The name of the vertical axis");
    declare_ranges(flags, ranges_);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    const std::string& first = game_.operands.front();
    const bool is_of_file = names_theorem_file();
    const files::FileWriter writer({is_of_file ? first : first.starts_with('@') ? first.substr(1) : ""}, force_);
    const FigureFormat figure_format = picture::format_of(out_);
    if (!out_.empty()) writer.check(out_);
    picture::require_renderer(figure_format, interruption.token());
    std::optional<std::string> doubt;
    const std::stop_token stop = interruption.token();
    const std::string bytes =
        render(is_of_file ? draw_expression(console, stop, doubt) : draw_game(console, stop), figure_format, stop);

    if (!out_.empty()) writer.write(out_, bytes);
    if (format == Format::json) {
      console.write_out(fmt::format("{{\"format\": 1, {}}}\n", out_.empty() ? "\"svg\": " + json_string(bytes)
                                                                            : "\"file\": " + json_string(out_)));
    } else if (out_.empty()) {
      console.write_out(bytes);
    }
    if (doubt) console.write_error("nimprove: " + printable(*doubt));
    return doubt ? ExitCode::undecided : ExitCode::success;
  }

 private:
  [[nodiscard]] bool names_theorem_file() const {
    std::error_code ignored;
    const std::string& operand = game_.operands.front();
    return game_.operands.size() == 1 && !operand.starts_with('@') &&
           (operand.ends_with(".thm") || (!heaps_.to && !of_.empty() && std::filesystem::exists(operand, ignored)));
  }

  picture::Svg draw_game(Console& console, const std::stop_token& stop) const {
    if (!ranges_.empty()) throw InputError("--range", "this is for a theorem file", "for a game, use --from and --to");
    const GameArgument game(game_.joined(), game_, console, stop);
    return picture::game_plot(*game, game_.joined(),
                              {of_.empty() ? "nim" : of_.back(), heaps_.from, heaps_.to, width_, labels_});
  }

  /// `doubt` is set if some values are missing.
  picture::Svg draw_expression(Console& console, const std::stop_token& stop, std::optional<std::string>& doubt) const {
    if (of_.empty())
      throw InputError("nimprove plot", "a plot of a file needs --of", "say what to show, as in --of period");
    if (heaps_.to || width_ || game_.ending.convention != lang::GameFlags().convention || !game_.ending.seed.empty())
      throw InputError("nimprove plot",
                       "--to, --width, --misere, --sink and --after are for a game, not for a theorem file");
    sweep::Options options = game_.work;
    attach(options, console, stop);
    const lang::Theory theory = lang::read_theory(Source::read(game_.operands.front()), ranges_, of_);
    const picture::Samples samples(theory, options);
    doubt = samples.doubt();
    return parameter_plot(samples, labels_);
  }

  GameOptions game_;
  std::vector<std::string> of_;
  std::vector<std::string> ranges_;
  queries::HeapWindow heaps_;
  std::optional<Number> width_;
  Labels labels_;
  std::string out_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<Plot>(); }

}  // namespace nimprove::cli
