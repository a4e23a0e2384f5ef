// `play` says who wins a sum of games, and lists the winning moves.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"
#include "cli/commands/option_set.hpp"
#include "cli/io/json_value.hpp"

namespace nimprove::cli {
namespace {

/// Where a move starts and ends, as JSON values. The text of a set of options needs no escaping.
std::pair<std::string, std::string> ends_of(const queries::Position& position, const lang::Number& to) {
  if (const auto* heap = std::get_if<queries::HeapPosition>(&position)) return {json_value(heap->size), json_value(to)};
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
  std::deque<GameArgument> games;
  std::vector<queries::Position> sum;
  for (const std::string& text : options_.operands) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
      sum.emplace_back(read_option_set(text));
    } else {
      sum.emplace_back(
          queries::HeapPosition{&*games.emplace_back(text.substr(0, colon), options_, console, interruption.token()),
                                integer_from("HEAP", text.substr(colon + 1))});
    }
  }
  const queries::SumAnalysis analysis = with_located_errors(
      [&] { return analyse_sum(sum, options_.convention, options_.budget(console, interruption.token()).limits); });

  const bool json = format == Format::json;
  std::vector<std::string> moves;
  for (const auto& [position, to] : analysis.winning_moves) {
    const auto [before, after] = ends_of(sum[position], to);
    std::string move = json ? fmt::format(R"({{"position": {}, "from": {}, "to": {}}})", position, before, after)
                            : fmt::format("  in position {} ({}): {} -> {}\n", position,
                                          lang::printable(options_.operands[position]), before, after);
    if (!json) std::erase(move, '"');
    moves.push_back(std::move(move));
  }
  const bool loses = analysis.nim_value == 0;
  console.write_out(
      json ? fmt::format(R"({{"format": 1, "outcome": "{}", "nim_value": {}, "winning_moves": [{}]}})"
                         "\n",
                         loses ? 'P' : 'N', json_value(analysis.nim_value), fmt::join(moves, ", "))
           : fmt::format("{}\nnim-value {}\n{}{}", loses ? "P: the player to move loses" : "N: the player to move wins",
                         analysis.nim_value.str(), moves.empty() ? "" : "winning moves:\n", fmt::join(moves, "")));
  return ExitCode::success;
}

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace nimprove::cli
