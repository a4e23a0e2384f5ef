#include "verify/queries/plot_data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

namespace nimprove::queries {
namespace {

constexpr std::size_t longest_row_length = 4096;

/// Sums of two moves; or, if none fits, lengths that would make the picture roughly square.
std::set<std::size_t> likely_row_lengths(const SolvedGame& game, std::size_t heaps) {
  std::set<std::size_t> row_lengths;
  const std::size_t moves = game.finite_moves().size();
  for (std::size_t i = 0; i < moves; i = i == 7 ? std::max<std::size_t>(moves - 1, 8) : i + 1) {
    for (std::size_t j = 0; j < std::min<std::size_t>(i, 8); ++j) {
      const Number sum = game.finite_moves()[i] + game.finite_moves()[j];
      if (sum <= std::min(longest_row_length, heaps / 2)) row_lengths.insert(*sum.natural());
    }
  }
  if (!row_lengths.empty()) return row_lengths;
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(heaps * 2)));
  for (std::size_t row_length = side; row_length <= side + std::min<std::size_t>(side / 2, 64); ++row_length)
    row_lengths.insert(row_length);
  return row_lengths;
}

/// Lengths up to `longest` at which a pattern may drift. A window of the longest move fixes all later values, so a
/// pattern that nearly repeats does so after a few such windows.
std::set<std::size_t> drifting_row_lengths(const SolvedGame& game, const Number& longest) {
  std::set<std::size_t> row_lengths;
  if (game.finite_moves().empty() || game.finite_moves().back() > longest_row_length) return row_lengths;
  const Number& move = game.finite_moves().back();
  for (Number length = move; length <= std::min(3 * move, longest); length += 1) row_lengths.insert(*length.natural());
  return row_lengths;
}

/// Among the last `most_compared` values.
double share_repeated(const std::vector<Heap>& values, std::size_t row_length, std::size_t most_compared) {
  if (row_length >= values.size()) return 0;
  const std::size_t compared = std::min(values.size() - row_length, most_compared);
  std::size_t same = 0;
  for (std::size_t i = values.size() - compared; i < values.size(); ++i)
    same += values[i] == values[i - row_length] ? 1U : 0U;
  return static_cast<double>(same) / static_cast<double>(compared);
}

void choose_row_length(const SolvedGame& game, PlotData& plot_data) {
  const std::size_t heaps = plot_data.values.size();
  const auto& cycle = plot_data.periodicity;
  // Drift shows only if a period has several rows.
  Number longest = heaps / 2;
  if (cycle) longest = std::min(longest, floor_div(cycle->period, 4));
  std::set<std::size_t> lengths = drifting_row_lengths(game, longest);
  plot_data.drifts = !lengths.empty();
  if (!cycle || cycle->period > std::min(longest_row_length, heaps)) lengths.merge(likely_row_lengths(game, heaps));
  if (lengths.empty()) lengths.insert(*cycle->period.natural());
  const std::size_t most_compared = std::min<std::size_t>(100'000, 100'000'000 / lengths.size());
  plot_data.row_length = std::ranges::max(
      lengths, {}, [&](std::size_t length) { return share_repeated(plot_data.values, length, most_compared); });
}

}  // namespace

PlotData plot_data_of(SolvedGame& game, std::optional<ValueKind> value_kind, const Number& from, const Number& to) {
  PlotData plot_data{from, {}, std::nullopt};
  const std::size_t heaps = *(to + 1 - from).natural();
  game.limits().require_memory(heaps, 2 * sizeof(Heap), "the picture");
  plot_data.values.reserve(heaps);
  const auto keep = [&](auto run, const Number& lift) {
    if (lift >= solver::heap_ceiling) throw exact::Undecided("a picture cannot show nim-values of 2^62 or more");
    for (const auto value : run) plot_data.values.push_back(value + *lift.natural());
  };
  value_kind ? stream_values_between(game, *value_kind, from, to, keep)
             : stream_remoteness_between(game, from, to, keep);
  if (value_kind) plot_data.periodicity = game.cycle_within(*value_kind, Heap{1} << 28);
  choose_row_length(game, plot_data);
  return plot_data;
}

std::string game_title(const SolvedGame& game, std::string_view written) {
  constexpr std::size_t most_shown = 10;
  const std::span moves = game.finite_moves();
  std::vector<std::string> shown;
  for (const Number& move : moves.first(std::min(moves.size(), most_shown))) shown.push_back(move.brief());
  if (moves.size() > most_shown) shown.back() = "…, " + moves.back().brief();
  const std::string start = fmt::format("{:.80}", written);
  std::string title =
      moves.empty() ? printable(start) + (start == written ? "" : " …") : fmt::format("{{{}}}", fmt::join(shown, ", "));
  if (game.convention() != solver::Subtraction().convention &&
      (!moves.empty() || written.find(name_of(game.convention()).keyword) == std::string_view::npos))
    title += fmt::format(", {}", name_of(game.convention()).title);
  if (const std::span seed(game.seed()); !seed.empty()) {
    constexpr std::size_t most_letters = 24;
    title += fmt::format(", after {}{}", seed.size() > most_letters ? "… " : "",
                         fmt::join(seed.last(std::min(seed.size(), most_letters)), " "));
  }
  return title;
}

}  // namespace nimprove::queries
