#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/option_set.hpp"
#include "cli/values.hpp"

namespace nimprove::cli {
namespace {

/// Where a move starts and ends, as JSON values. The text of a set of options needs no escaping.
std::pair<std::string, std::string> ends_of(const exact::Position& position, const lang::Number& to) {
  if (const auto* heap = std::get_if<exact::HeapPosition>(&position)) return {json_value(heap->size), json_value(to)};
  const auto& set = std::get<exact::OptionSet>(position);
  if (set.nim_heap) return {json_value(*set.nim_heap), json_value(to)};
  return {'"' + set.written + '"', '"' + set.options[*to.natural()].written + '"'};
}

}  // namespace

ExitCode run_play(const Request& request, Interruption& interruption, StatusLine& status) {
  const exact::Budget budget = budget_from(request, interruption.token(), status);
  std::deque<GameArgument> games;
  std::vector<exact::Position> sum;
  for (const std::string& text : request.operands) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
      sum.emplace_back(read_option_set(text));
    } else {
      sum.emplace_back(exact::HeapPosition{&*games.emplace_back(text.substr(0, colon), request, budget, status),
                                           integer_from("HEAP", text.substr(colon + 1))});
    }
  }
  const exact::Analysis analysis =
      with_located_errors([&] { return request.misere ? play_misere(sum, budget.limits) : play_normal(sum); });

  const bool json = request.format == "json";
  std::vector<std::string> moves;
  for (const auto& [position, to] : analysis.winning_moves) {
    const auto [before, after] = ends_of(sum[position], to);
    std::string move = json ? fmt::format(R"({{"position": {}, "from": {}, "to": {}}})", position, before, after)
                            : fmt::format("  in position {} ({}): {} -> {}\n", position,
                                          lang::printable(request.operands[position]), before, after);
    if (!json) std::erase(move, '"');
    moves.push_back(std::move(move));
  }
  const bool loses = analysis.nim_value == 0;
  status.write_out(
      json ? fmt::format(R"({{"format": 1, "outcome": "{}", "nim_value": {}, "winning_moves": [{}]}})"
                         "\n",
                         loses ? 'P' : 'N', json_value(analysis.nim_value), fmt::join(moves, ", "))
           : fmt::format("{}\nnim-value {}\n{}{}", loses ? "P: the player to move loses" : "N: the player to move wins",
                         analysis.nim_value.str(), moves.empty() ? "" : "winning moves:\n", fmt::join(moves, "")));
  return ExitCode::success;
}

}  // namespace nimprove::cli
