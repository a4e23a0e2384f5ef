#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/files/file_writer.hpp"
#include "cli/json.hpp"
#include "cli/picture/heat_map.hpp"
#include "cli/picture/sequence_picture.hpp"
#include "cli/values.hpp"
#include "verify/exact/survey.hpp"
#include "verify/lang/suggest.hpp"
#include "verify/lang/warnings.hpp"
#include "verify/run/table.hpp"

namespace nimprove::cli {
namespace {

/// Without `--to`: the preperiod and a few periods, if they are short.
lang::Number default_last_heap(exact::SolvedGame& game, const lang::Number& from) {
  const auto rhythm = game.endless_moves() ? std::nullopt : game.rhythm_within(solver::Reading::nim, 1 << 24);
  const lang::Number wanted = rhythm ? rhythm->start + 4 * rhythm->period : 10'000;
  return from + std::clamp(wanted, lang::Number(60), lang::Number(1'000'000)) - 1;
}

std::string plot_game(const Request& request, Interruption& interruption, StatusLine& status) {
  SequenceStyle style{"", request.columns.empty() ? "nim" : request.columns.back()};
  if (style.of == "cold") style.of = "outcome";
  if (const std::vector<std::string> known{"nim", "outcome", "remoteness"}; std::ranges::count(known, style.of) == 0) {
    throw lang::InputError("--of", "a picture of a game shows nim, outcome or remoteness, not '" + style.of + "'",
                           lang::suggest(style.of, known));
  }
  if (!request.ranges.empty())
    throw lang::InputError("--range", "this is for a theorem file", "for a game, use --from and --to");
  if (!request.width.empty()) {
    const lang::Number width = integer_from("--width", request.width, 1);
    if (width > widest_row)
      throw lang::InputError("--width", fmt::format("a row can have at most {} heaps", widest_row));
    style.width = *width.natural();
  }
  const GameArgument game(request, budget_from(request, interruption.token(), status), status);
  return with_located_errors([&] {
    const auto [from, last] = window_from(request);
    const lang::Number to = last ? *last : default_last_heap(*game, from);
    if (to - from >= most_heaps_drawn)
      throw lang::InputError("--to", fmt::format("a picture can show at most {} heaps", most_heaps_drawn),
                             "choose a stretch with --from");
    style.title = game->endless_moves()
                      ? lang::printable(fmt::format("{:.80}{}", fmt::format("{}", fmt::join(request.operands, " ")),
                                                    convention_suffix(game->convention())))
                      : game_title(game->moves(), game->convention());
    if (game->endless_moves() && style.of != "remoteness")
      style.cold_before = from > 0 ? count_cold(*game, 0, from - 1) : 0;
    return sequence_picture(portrait_of(*game, reading_from(style.of), from, to), style);
  });
}

bool names_theorem_file(const Request& request) {
  std::error_code ignored;
  const std::string& operand = request.operands.front();
  return request.operands.size() == 1 && !operand.starts_with('@') &&
         (operand.ends_with(".thm") ||
          (request.to.empty() && !request.columns.empty() && std::filesystem::exists(operand, ignored)));
}

}  // namespace

ExitCode run_plot(const Request& request, Interruption& interruption, StatusLine& status) {
  const FileWriter files(inputs_of(request), request.force, status);
  if (!request.out.empty()) files.check(request.out, picture_file);
  std::string picture;
  std::optional<std::string> doubt;
  if (names_theorem_file(request)) {
    if (request.columns.empty())
      throw lang::InputError("nimprove plot", "a heat map needs --of", "say what to show, as in --of period");
    if (!request.to.empty() || !request.width.empty() || request.misere || request.sink)
      throw lang::InputError("nimprove plot",
                             "--to, --width, --misere and --sink are for a game, not for a theorem file");
    run::Options options = options_from(request, interruption.token());
    show_progress(options, status);
    const lang::Theory theory =
        lang::read_theory(lang::Source::read(request.operands.front()), request.ranges, request.columns);
    for (const std::string& warning : warnings_about(theory)) status.write_error(warning);
    HeatMap map(theory);
    // A range that makes no picture is refused before any value is computed.
    HeatMap::Layout layout(theory);
    run::preview_instances(theory, options, [&](const lang::Instance& instance) { layout.add(instance); });
    doubt = run::tabulate(theory, options, [&](std::span<const run::Record> records) {
      for (const run::Record& record : records) map.add(record);
    });
    if (map.empty()) throw solver::LimitReached(doubt.value_or(""));
    picture = map.picture();
  } else {
    picture = plot_game(request, interruption, status);
  }
  if (!request.out.empty()) files.write(request.out, picture_file, picture);
  if (request.format == "json") {
    status.write_out(fmt::format("{{\"format\": 1, {}}}\n", request.out.empty()
                                                                ? "\"svg\": " + json_string(picture)
                                                                : "\"file\": " + json_string(request.out)));
  } else if (request.out.empty()) {
    status.write_out(picture);
  }
  if (doubt) status.write_error("nimprove: " + lang::printable(*doubt));
  return doubt ? ExitCode::undecided : ExitCode::success;
}

}  // namespace nimprove::cli
