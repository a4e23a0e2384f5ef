// `plot` draws the values of one game, or a heat map of an expression over two parameters of a theorem file.
#include <fmt/format.h>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/io/json_value.hpp"
#include "cli/picture/heat_map.hpp"
#include "cli/picture/sequence_picture.hpp"
#include "cli/report/progress.hpp"
#include "verify/lang/suggest.hpp"
#include "verify/lang/warnings.hpp"
#include "verify/queries/heap_ranges.hpp"
#include "verify/sweep/table.hpp"

namespace nimprove::cli {
namespace {

/// Without `--to`: the preperiod and a few periods, if they are short.
lang::Number default_last_heap(exact::SolvedGame& game, const lang::Number& from) {
  const auto periodicity = game.cycle_within(solver::ValueKind::nim, 1 << 24);
  const lang::Number wanted = periodicity ? periodicity->start + 4 * periodicity->period : 10'000;
  return from + std::clamp(wanted, lang::Number(60), lang::Number(1'000'000)) - 1;
}

class Plot final : public Command {
 public:
  void declare(Flags& flags) override {
    game_.declare(flags, "GAME|FILE", "The moves, as for seq; or a .thm file");
    flags.list("--of", "EXPR", of_, "For a game: nim, outcome or remoteness. For a file: a number or a formula");
    flags.path("--out", out_, "The SVG file to write (default: standard output)");
    declare_force(flags, force_);
    declare_heaps(flags, heaps_);
    flags.value("--width", "N", "Heaps in a row (default: from the period, or a sum of moves)",
                [this](const std::string& text) {
                  const lang::Number width = integer_from("--width", text, 1);
                  if (width > widest_row)
                    throw lang::InputError("--width", fmt::format("a row can have at most {} heaps", widest_row));
                  width_ = width.natural();
                });
    declare_ranges(flags, ranges_);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    const std::string& first = game_.operands.front();
    const bool is_heat_map = names_theorem_file();
    const FileWriter files({is_heat_map ? first : first.starts_with('@') ? first.substr(1) : ""}, force_, console);
    if (!out_.empty()) files.check(out_, picture_file);
    std::optional<std::string> doubt;
    const std::string picture =
        is_heat_map ? draw_heat_map(console, interruption.token(), doubt) : draw_game(console, interruption.token());

    if (!out_.empty()) files.write(out_, picture_file, picture);
    if (format == Format::json) {
      console.write_out(fmt::format("{{\"format\": 1, {}}}\n", out_.empty() ? "\"svg\": " + json_string(picture)
                                                                            : "\"file\": " + json_string(out_)));
    } else if (out_.empty()) {
      console.write_out(picture);
    }
    if (doubt) console.write_error("nimprove: " + lang::printable(*doubt));
    return doubt ? ExitCode::undecided : ExitCode::success;
  }

 private:
  [[nodiscard]] bool names_theorem_file() const {
    std::error_code ignored;
    const std::string& operand = game_.operands.front();
    return game_.operands.size() == 1 && !operand.starts_with('@') &&
           (operand.ends_with(".thm") || (!heaps_.to && !of_.empty() && std::filesystem::exists(operand, ignored)));
  }

  std::string draw_game(Console& console, const std::stop_token& stop) const {
    SequenceStyle style{"", of_.empty() ? "nim" : of_.back()};
    if (style.of == "cold") style.of = "outcome";
    if (const std::vector<std::string> known{"nim", "outcome", "remoteness"};
        std::ranges::count(known, style.of) == 0) {
      throw lang::InputError("--of", "a picture of a game shows nim, outcome or remoteness, not '" + style.of + "'",
                             lang::suggest(style.of, known));
    }
    if (!ranges_.empty())
      throw lang::InputError("--range", "this is for a theorem file", "for a game, use --from and --to");
    if (width_) style.width = *width_;
    std::optional<solver::ValueKind> kind;
    if (style.of != "remoteness") kind = style.of == "nim" ? solver::ValueKind::nim : solver::ValueKind::outcome;

    const GameArgument game(game_.joined(), game_, console, stop);
    return with_located_errors([&] {
      const lang::Number& from = heaps_.from;
      const lang::Number to = heaps_.to ? *heaps_.to : default_last_heap(*game, from);
      if (to - from >= most_heaps_drawn)
        throw lang::InputError("--to", fmt::format("a picture can show at most {} heaps", most_heaps_drawn),
                               "choose a stretch with --from");
      style.title = queries::game_title(*game, game_.joined());
      if (game->obstacle_to_period() && kind)
        style.cold_before = from > 0 ? queries::count_cold(*game, 0, from - 1) : 0;
      return sequence_picture(queries::plot_data_of(*game, kind, from, to), style);
    });
  }

  /// `doubt` is set if some values are missing.
  std::string draw_heat_map(Console& console, const std::stop_token& stop, std::optional<std::string>& doubt) const {
    if (of_.empty())
      throw lang::InputError("nimprove plot", "a heat map needs --of", "say what to show, as in --of period");
    if (heaps_.to || width_ || game_.ending.convention != lang::GameFlags().convention || !game_.ending.seed.empty())
      throw lang::InputError("nimprove plot",
                             "--to, --width, --misere, --sink and --after are for a game, not for a theorem file");
    sweep::Options options = game_.limits;
    attach(options, console, stop);
    const lang::Theory theory = lang::read_theory(lang::Source::read(game_.operands.front()), ranges_, of_);
    for (const std::string& warning : warnings_about(theory)) console.write_error(warning);
    HeatMap map(theory);
    // A range that makes no picture is refused before any value is computed.
    HeatMap::Layout layout(theory);
    sweep::preview_instances(theory, options, [&](const lang::Instance& instance) { layout.add(instance); });
    doubt = sweep::tabulate(theory, options, [&](std::span<const sweep::Record> records) {
      for (const sweep::Record& record : records) map.add(record);
    });
    if (map.empty()) throw solver::LimitReached(doubt.value_or(""));
    return map.picture();
  }

  GameOptions game_;
  std::vector<std::string> of_;
  std::vector<std::string> ranges_;
  queries::HeapWindow heaps_;
  std::optional<std::size_t> width_;
  std::string out_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<Plot>(); }

}  // namespace nimprove::cli
