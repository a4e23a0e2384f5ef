#include "verify/show/picture/game_plot.hpp"

#include <fmt/format.h>

#include "verify/base/suggest.hpp"
#include "verify/queries/heap_ranges.hpp"
#include "verify/show/picture/sequence_picture.hpp"

namespace nimprove::picture {
namespace {

constexpr std::size_t most_heaps_drawn = 20'000'000;
constexpr std::size_t widest_row = 16384;

/// The preperiod and a few periods, if they are short.
Number default_last_heap(exact::SolvedGame& game, const Number& from) {
  const auto periodicity = game.cycle_within(solver::ValueKind::nim, 1 << 24);
  const Number wanted = periodicity ? periodicity->start + 4 * periodicity->period : 10'000;
  return from + std::clamp(wanted, Number(60), Number(1'000'000)) - 1;
}

}  // namespace

Svg game_plot(exact::SolvedGame& game, std::string_view written, const GamePlot& wanted) {
  SequenceStyle style{queries::game_title(game, written), wanted.of == "cold" ? "outcome" : wanted.of};
  style.labels = wanted.labels;
  if (const std::vector<std::string> known{"nim", "outcome", "remoteness"}; std::ranges::count(known, style.of) == 0) {
    throw InputError("--of", "a picture of a game shows nim, outcome or remoteness, not '" + style.of + "'",
                     suggest(style.of, known));
  }
  if (wanted.width > widest_row)
    throw InputError("--width", fmt::format("a row can have at most {} heaps", widest_row));
  if (wanted.width) style.width = *wanted.width->natural();
  std::optional<solver::ValueKind> kind;
  if (style.of != "remoteness") kind = style.of == "nim" ? solver::ValueKind::nim : solver::ValueKind::outcome;

  const Number& from = wanted.from;
  const Number to = wanted.to ? *wanted.to : default_last_heap(game, from);
  if (to - from >= most_heaps_drawn)
    throw InputError("--to", fmt::format("a picture can show at most {} heaps", most_heaps_drawn),
                     "choose a stretch with --from");
  if (game.obstacle_to_period() && kind)
    style.cold_before = from > 0 ? queries::count_heaps(game, queries::Heaps::cold, 0, from - 1) : 0;
  return sequence_picture(queries::plot_data_of(game, kind, from, to), style);
}

}  // namespace nimprove::picture
