// `seq` prints the values of a game's heaps, sums them up, or compares them with published terms.
#include <fmt/format.h>

#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/game_argument.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/io/json_value.hpp"
#include "cli/report/seq_writer.hpp"
#include "verify/queries/heap_ranges.hpp"
#include "verify/terms/published.hpp"

namespace nimprove::cli {
namespace {

using terms::Quantity;

class Seq final : public Command {
 public:
  void declare(Flags& flags) override {
    game_.declare(flags);
    flags.choice("--of", of_,
                 {{"nim", Quantity::nim},
                  {"outcome", Quantity::outcome},
                  {"cold", Quantity::cold},
                  {"hot", Quantity::hot},
                  {"remoteness", Quantity::remoteness}},
                 "What to read off each heap (default: nim)");
    declare_heaps(flags, heaps_);
    flags.path("--compare", published_, "Check the terms of a b-file or a list, and name the first difference");
    flags.toggle("--summary", summary_, "Print only the largest value, or the number of cold or hot heaps").excludes =
        "--compare";
    flags
        .value("--offset", "N", "The index of the first cold or hot heap that is printed",
               [this](const std::string& text) { offset_ = integer_from("--offset", text); })
        .must_be_given = true;
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    if (!heaps_.to && published_.empty())
      throw InputError("nimprove seq", "--to is required", "give the last heap, as in --to 100");
    if (summary_ && format == Format::bfile) throw InputError("--summary", "a summary has no b-file form");
    if (offset_ && !lists_heaps(of_))
      throw InputError("--offset", "the index of a value is its heap", "use --from, or add --of cold or --of hot");
    const GameArgument game(game_.joined(), game_, console, interruption.token());
    if (!published_.empty()) return compare(*game, console);
    summary_ ? console.write_out(summary(*game)) : list(*game, console);
    return ExitCode::success;
  }

 private:
  [[nodiscard]] queries::Heaps which_heaps() const {
    return of_ == Quantity::hot ? queries::Heaps::hot : queries::Heaps::cold;
  }

  std::string summary(exact::SolvedGame& game) const {
    const bool csv = format == Format::csv;
    if (lists_heaps(of_) || of_ == Quantity::outcome) {
      const Number count = queries::count_heaps(game, which_heaps(), heaps_.from, *heaps_.to);
      return format == Format::json ? fmt::format("{{\"format\": 1, \"count\": {}}}\n", json_value(count))
                                    : fmt::format("count{}{}\n", csv ? '\n' : ' ', count.str());
    }
    const auto [value, heap] =
        (of_ == Quantity::nim ? queries::highest_value : queries::highest_remoteness)(game, heaps_.from, *heaps_.to);
    if (format == Format::json)
      return fmt::format("{{\"format\": 1, \"max\": {}, \"first_max\": {}}}\n", json_value(value), json_value(heap));
    return fmt::format(fmt::runtime(csv ? "max,first_max\n{},{}\n" : "max {}\nfirst_max {}\n"), value.str(),
                       heap.str());
  }

  void list(exact::SolvedGame& game, Console& console) const {
    SeqWriter writer(console, of_, format);
    writer.number_from(heaps_.from);
    const auto sink = [&](auto run, const Number& lift) { writer.add(run, lift); };
    if (lists_heaps(of_)) {
      queries::stream_heaps_between(
          game, which_heaps(), heaps_.from, *heaps_.to,
          [&](const Number& index) { writer.number_from(offset_.value_or(index)); },
          [&](const Number& heap) { writer.add(heap); });
    } else if (of_ == Quantity::remoteness) {
      queries::stream_remoteness_between(game, heaps_.from, *heaps_.to, sink);
    } else {
      queries::stream_values_between(game, of_ == Quantity::nim ? solver::ValueKind::nim : solver::ValueKind::outcome,
                                     heaps_.from, *heaps_.to, sink);
    }
    writer.finish();
  }

  [[nodiscard]] std::string comparison_text(const queries::Comparison& comparison, const Number& index) const {
    const bool is_list = lists_heaps(of_);
    if (comparison.is_for_all_heaps)
      return fmt::format("the terms and their period agree for all heaps from {} on\n", comparison.first_index.str());
    if (!comparison.difference) {
      return fmt::format("{} {} ({} {} to {})\n", comparison.agreeing,
                         comparison.agreeing == 1 ? "term agrees" : "terms agree", is_list ? "indices" : "heaps",
                         comparison.first_index.str(), (index - 1).str());
    }
    const auto& [published, computed] = *comparison.difference;
    const std::string what = is_list ? fmt::format("next {} heap", name_of(of_))
                                     : std::string(of_ == Quantity::nim ? "nim-value" : name_of(of_));
    const std::string value = of_ != Quantity::outcome ? computed.str() : computed == 0 ? "P (0)" : "N (1)";
    return fmt::format("{}: first difference at {} {}: the file has {}, but the {} is {}\n{} earlier terms agree\n{}",
                       printable(published.span.place()), is_list ? "index" : "heap", index.str(),
                       published.span.brief(), what, value, comparison.agreeing,
                       comparison.agrees_from
                           ? fmt::format("the file may start later: with --from {}, there is no difference\n",
                                         comparison.agrees_from->str())
                           : "");
  }

  ExitCode compare(exact::SolvedGame& game, Console& console) const {
    if (format != Format::text && format != Format::json)
      throw InputError("--compare", "a comparison is printed as text or json");
    const Source source = Source::read(published_ == "-" ? "/dev/stdin" : published_, terms::max_published_bytes);
    const queries::Comparison comparison = queries::compare(game, read_published(source, of_), heaps_);
    if (comparison.agreeing == 0 && !comparison.difference)
      throw InputError(published_, "no term lies between --from and --to");

    const Number index = comparison.first_index + comparison.agreeing;
    std::string difference = "null";
    if (comparison.difference) {
      difference =
          fmt::format(R"({{"index": {}, "file": {}, "computed": {}}})", json_value(index),
                      json_value(comparison.difference->published.value), json_value(comparison.difference->computed));
    }
    console.write_out(format == Format::json
                          ? fmt::format("{{\"format\": 1, \"agreeing\": {}, \"difference\": {}{}}}\n",
                                        comparison.agreeing, difference,
                                        comparison.is_for_all_heaps ? R"(, "all_heaps": true)" : "")
                          : comparison_text(comparison, index));
    return comparison.difference ? ExitCode::unexpected : ExitCode::success;
  }

  GameOptions game_;
  Quantity of_ = Quantity::nim;
  queries::HeapWindow heaps_;
  std::optional<Number> offset_;
  std::string published_;
  bool summary_ = false;
};

}  // namespace

std::unique_ptr<Command> seq_command() { return std::make_unique<Seq>(); }

}  // namespace nimprove::cli
