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
    survey_values(game, *reading_from(request.of), from, to, sink);
  }
  writer.finish();
}

std::string comparison_text(const Request& request, const exact::Comparison& comparison, const Number& index) {
  if (!comparison.difference) {
    return fmt::format("{} {} ({} {} to {})\n", comparison.agreeing,
                       comparison.agreeing == 1 ? "term agrees" : "terms agree",
                       request.of == "cold" ? "indices" : "heaps", comparison.first_index.str(), (index - 1).str());
  }
  const auto& [published, computed] = *comparison.difference;
  const std::string what = request.of == "cold"  ? "the next cold heap"
                           : request.of == "nim" ? "the nim-value"
                                                 : "the " + request.of;
  const std::string value = request.of != "outcome" ? computed.str() : computed == 0 ? "P (0)" : "N (1)";
  return fmt::format("{}: first difference at {} {}: the file has {}, but {} is {}\n{} earlier terms agree\n",
                     lang::printable(published.span.place()), request.of == "cold" ? "index" : "heap", index.str(),
                     published.span.brief(), what, value, comparison.agreeing);
}

ExitCode compare(const Request& request, exact::SolvedGame& game, StatusLine& status) {
  if (request.format != "text" && request.format != "json")
    throw lang::InputError("--compare", "a comparison is printed as text or json");
  const lang::Source source =
      lang::Source::read(request.compare == "-" ? "/dev/stdin" : request.compare, lang::max_published_bytes);
  using lang::Quantity;
  const Quantity quantity = request.of == "nim"       ? Quantity::nim
                            : request.of == "outcome" ? Quantity::outcome
                            : request.of == "cold"    ? Quantity::cold
                                                      : Quantity::remoteness;
  const exact::Comparison comparison =
      exact::compare(game, read_published(source, quantity), quantity, window_from(request));
  if (comparison.agreeing == 0 && !comparison.difference)
    throw lang::InputError(request.compare, "no term lies between --from and --to");
  const Number index = comparison.first_index + comparison.agreeing;
  std::string difference = "null";
  if (comparison.difference) {
    difference =
        fmt::format(R"({{"index": {}, "file": {}, "computed": {}}})", json_value(index),
                    json_value(comparison.difference->published.value), json_value(comparison.difference->computed));
  }
  status.write_out(request.format == "json" ? fmt::format("{{\"format\": 1, \"agreeing\": {}, \"difference\": {}}}\n",
                                                          comparison.agreeing, difference)
                                            : comparison_text(request, comparison, index));
  return comparison.difference ? ExitCode::unexpected : ExitCode::success;
}

}  // namespace

ExitCode run_seq(const Request& request, Interruption& interruption, StatusLine& status) {
  if (request.to.empty() && request.compare.empty())
    throw lang::InputError("nimprove seq", "--to is required", "give the last heap, as in --to 100");
  const GameArgument game(request, budget_from(request, interruption.token(), status), status);
  if (!request.compare.empty()) return with_located_errors([&] { return compare(request, *game, status); });
  const exact::Window window = window_from(request);
  const Number& from = window.from;
  const Number& to = *window.to;
  if (request.summary && request.format == "bfile") throw lang::InputError("--summary", "a summary has no b-file form");
  with_located_errors([&] {
    request.summary ? status.write_out(summary(request, *game, from, to)) : list(request, *game, from, to, status);
  });
  return ExitCode::success;
}

}  // namespace nimprove::cli
