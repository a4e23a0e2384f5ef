// `play` says who wins a sum of games, and lists the winning moves.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"
#include "cli/commands/option_set.hpp"
#include "cli/io/json_value.hpp"

namespace nimprove::cli {
namespace {

/// Where a move starts and ends, as JSON values. The text of a set of options needs no escaping.
std::pair<std::string, std::string> ends_of(const queries::Position& position, const queries::WinningMove& move,
                                            bool json) {
  const Number& to = move.to;
  if (const auto* heap = std::get_if<queries::HeapPosition>(&position)) {
    if (!move.larger_part) return {json_value(heap->size), json_value(to)};
    return {json_value(heap->size),
            fmt::format(fmt::runtime(json ? "[{}, {}]" : "{} + {}"), json_value(to), json_value(*move.larger_part))};
  }
  const auto& set = std::get<queries::OptionSet>(position);
  if (set.nim_heap) return {json_value(*set.nim_heap), json_value(to)};
  return {'"' + set.written + '"', '"' + set.options[*to.natural()].written + '"'};
}

class Play final : public Command {
 public:
  void declare(Flags& flags) override { options_.declare(flags, "POSITION", "GAME:HEAP, or a nested set of options"); }
  ExitCode run(Console& console, Interruption& interruption) override;

 private:
  GameOptions options_;
};

ExitCode Play::run(Console& console, Interruption& interruption) {
  std::map<std::string, GameArgument> games;  // The heaps of one game share its values.
  std::vector<queries::Position> sum;
  for (const std::string& text : options_.operands) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
      sum.emplace_back(read_option_set(text));
    } else {
      const std::string name = text.substr(0, colon);
      const GameArgument& game = games.try_emplace(name, name, options_, console, interruption.token()).first->second;
      sum.emplace_back(queries::HeapPosition{&*game, integer_from("HEAP", text.substr(colon + 1))});
      if (game->convention() != options_.ending.convention)
        throw InputError("POSITION", "a convention applies to the whole sum", "give it as a flag, such as --misere");
    }
  }
  const queries::SumAnalysis analysis =
      analyse_sum(sum, options_.ending.convention, options_.limits(console, interruption.token()));

  const bool json = format == Format::json;
  std::vector<std::string> moves;
  for (const queries::WinningMove& winning : analysis.winning_moves) {
    const std::size_t position = winning.position;
    const auto [before, after] = ends_of(sum[position], winning, json);
    std::string move = json ? fmt::format(R"({{"position": {}, "from": {}, "to": {}}})", position, before, after)
                            : fmt::format("  in position {} ({}): {} -> {}\n", position,
                                          printable(options_.operands[position]), before, after);
    if (!json) std::erase(move, '"');
    moves.push_back(std::move(move));
  }
  const bool loses = analysis.nim_value == 0;
  console.write_out(
      json ? fmt::format(R"({{"format": 1, "outcome": "{}", "nim_value": {}, "winning_moves": [{}]{}}})"
                         "\n",
                         loses ? 'P' : 'N', json_value(analysis.nim_value), fmt::join(moves, ", "),
                         analysis.omits_splits ? R"(, "omits_splits": true)" : "")
           : fmt::format("{}\nnim-value {}\n{}{}", loses ? "P: the player to move loses" : "N: the player to move wins",
                         analysis.nim_value.str(), moves.empty() ? "" : "winning moves:\n", fmt::join(moves, "")));
  if (analysis.omits_splits && !json)
    console.write_out("splits whose smaller part is past the first period are not listed\n");
  return ExitCode::success;
}

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace nimprove::cli
