#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/seq_writer.hpp"
#include "cli/values.hpp"
#include "verify/exact/survey.hpp"

namespace nimprove::cli {
namespace {

using lang::Number;

std::string summary(const Request& request, exact::SolvedGame& game, const Number& from, const Number& to) {
  const bool json = request.format == "json";
  const bool csv = request.format == "csv";
  if (request.of == "cold" || request.of == "outcome") {
    const Number count = count_cold(game, from, to);
    return json ? fmt::format("{{\"format\": 1, \"count\": {}}}\n", json_value(count))
                : fmt::format("count{}{}\n", csv ? '\n' : ' ', count.str());
  }
  const auto [value, heap] = request.of == "nim" ? highest_value(game, from, to) : highest_remoteness(game, from, to);
  if (json)
    return fmt::format("{{\"format\": 1, \"max\": {}, \"first_max\": {}}}\n", json_value(value), json_value(heap));
  return fmt::format(fmt::runtime(csv ? "max,first_max\n{},{}\n" : "max {}\nfirst_max {}\n"), value.str(), heap.str());
}

void list(const Request& request, exact::SolvedGame& game, const Number& from, const Number& to, StatusLine& status) {
  SeqWriter writer(status, request.of, request.format);
  writer.number_from(from);
  const auto sink = [&](auto run) {
    for (const auto value : run) writer.add(value);
  };
  if (request.of == "cold") {
    survey_cold(
        game, from, to, [&](const Number& index) { writer.number_from(index); },
        [&](const Number& heap) { writer.add(heap); });
  } else if (request.of == "remoteness") {
    survey_remoteness(game, from, to, sink);
  } else {
    survey_values(game, request.of == "nim" ? solver::Reading::nim : solver::Reading::outcome, from, to, sink);
  }
  writer.finish();
}

}  // namespace

ExitCode run_seq(const Request& request, Interruption& interruption) {
  StatusLine status;
  const GameArgument game(request, budget_from(request, interruption.token(), status));
  const Number from = integer_from("--from", request.from);
  const Number to = integer_from("--to", request.to);
  if (from > to) throw lang::InputError("--from", "the range of heaps is backwards: --from is larger than --to");
  if (request.summary && request.format == "bfile") throw lang::InputError("--summary", "a summary has no b-file form");
  with_located_errors([&] {
    request.summary ? status.write_out(summary(request, *game, from, to)) : list(request, *game, from, to, status);
  });
  return ExitCode::success;
}

}  // namespace nimprove::cli
