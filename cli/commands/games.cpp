// The commands about games: `seq`, `period`, `play` and `plot`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/command.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/queries/comparison.hpp"
#include "verify/show/picture/pictures.hpp"
#include "verify/terms/published.hpp"

namespace nimprove::cli {
namespace {

class GameCommand : public Command {
 public:
  using Command::Command;

 protected:
  /// The operands, the conventions and the limits.
  void declare_game(
      std::string name = "GAME",
      std::string help = "Moves such as 2,5,7, a set, @FILE, a code such as 0.77, a name such as wythoff, or rules") {
    declare_operands(std::move(name), std::move(help));
    declare_ending();
    declare_limits();
  }

  /// --from and --to.
  void declare_heaps() {
    nonempty("--from", "M", "The first heap, or position such as 0,10 (default: 0)",
             [this](const std::string& text) { from_ = queries::position_from("--from", text); });
    value("--to", "N", "The last heap, or position such as 20,30",
          [this](const std::string& text) { to_ = queries::position_from("--to", text); });
  }

  void declare_path() {
    nonempty("--along", "PATH", "Take the values at positions such as '(4, n)', for n = 0, 1, 2, ...",
             [this](const std::string& text) { path_ = text; });
  }

  /// For work on one game, whose progress goes to the console.
  [[nodiscard]] Limits game_limits() const {
    Limits limits = options_.limits;
    limits.jobs = options_.jobs;
    if (console_->visible())
      limits.on_progress = [this](solver::Heap heap) { console_->set_status(fmt::format("at heap {}", heap)); };
    return limits;
  }

  [[nodiscard]] queries::WrittenGame read_game() const { return {joined_operands(), ending_, game_limits(), path_}; }

  std::vector<Number> from_;
  std::vector<Number> to_;
  std::string path_;
};

using terms::Quantity;

/// `seq` prints the values of a game's heaps, sums them up, or compares them with published terms.
class Seq final : public GameCommand {
 public:
  Seq()
      : GameCommand({"seq",
                     "Print the values of a game's heaps",
                     "seq 2,5,7 --to 43",
                     {Format::text, Format::csv, Format::json, Format::bfile}}) {
    declare_game();
    choice("--of", of_,
           {{"nim", Quantity::nim},
            {"outcome", Quantity::outcome},
            {"cold", Quantity::cold},
            {"hot", Quantity::hot},
            {"remoteness", Quantity::remoteness}},
           "What to read off each heap (default: nim)");
    declare_heaps();
    declare_path();
    path("--compare", published_, "Check the terms of a b-file or a list, and name the first difference");
    toggle("--summary", summary_, "Print only the largest value, or the number of cold or hot heaps").excludes =
        "--compare";
    nonempty("--offset", "N", "The index of the first cold or hot heap that is printed",
             [this](const std::string& text) { offset_ = queries::integer_from("--offset", text); });
  }

  ExitCode run() override {
    if (to_.empty() && published_.empty())
      throw InputError("nimprove seq", "--to is required", "give the last heap, as in --to 100");
    if (summary_ && format_ == Format::bfile) throw InputError("--summary", "a summary has no b-file form");
    if (offset_ && !lists_heaps(of_))
      throw InputError("--offset", "the index of a value is its heap", "use --from, or add --of cold or --of hot");
    const queries::WrittenGame written = read_game();
    if (exact::PositionGame* const ruled = written.in_boxes();
        ruled != nullptr && published_.empty() && format_ != Format::bfile) {
      write_box(*console_, *ruled, queries::box_between(*written.solved, from_, to_),
                {of_, format_, summary_, offset_.value_or(0)});
      return ExitCode::success;
    }
    exact::SolvedGame& game = written.sequence();
    heaps_ = queries::heaps_between(game, from_, to_);
    if (!published_.empty()) return compare(game);
    summary_ ? console_->write_out(summary(game)) : print_values(game);
    return ExitCode::success;
  }

 private:
  [[nodiscard]] queries::Heaps which_heaps() const {
    return of_ == Quantity::hot ? queries::Heaps::hot : queries::Heaps::cold;
  }

  std::string summary(exact::SolvedGame& game) const {
    const bool csv = format_ == Format::csv;
    if (lists_heaps(of_) || of_ == Quantity::outcome) {
      const Number count = queries::count_heaps(game, which_heaps(), heaps_.low, *heaps_.high);
      return format_ == Format::json ? fmt::format("{{\"format\": 1, \"count\": {}}}\n", json_value(count))
                                     : fmt::format("count{}{}\n", csv ? '\n' : ' ', count.str());
    }
    const auto [value, heap] =
        (of_ == Quantity::nim ? queries::highest_value : queries::highest_remoteness)(game, heaps_.low, *heaps_.high);
    if (format_ == Format::json)
      return fmt::format("{{\"format\": 1, \"max\": {}, \"first_max\": {}}}\n", json_value(value), json_value(heap));
    return fmt::format(fmt::runtime(csv ? "max,first_max\n{},{}\n" : "max {}\nfirst_max {}\n"), value.str(),
                       heap.str());
  }

  void print_values(exact::SolvedGame& game) const {
    SeqWriter writer(*console_, of_, format_);
    writer.number_from(heaps_.low);
    const auto sink = [&](auto run, const Number& lift) { writer.add(run, lift); };
    if (lists_heaps(of_)) {
      const auto add = [&](const Number& heap) { writer.add(heap); };
      const auto start = [&](const Number& index) { writer.number_from(offset_.value_or(index)); };
      queries::stream_heaps_between(game, which_heaps(), heaps_.low, *heaps_.high, add, start);
    } else if (of_ == Quantity::remoteness) {
      queries::stream_remoteness_between(game, heaps_.low, *heaps_.high, sink);
    } else {
      queries::stream_values_between(game, of_ == Quantity::nim ? solver::ValueKind::nim : solver::ValueKind::outcome,
                                     heaps_.low, *heaps_.high, sink);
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

  ExitCode compare(exact::SolvedGame& game) const {
    if (format_ != Format::text && format_ != Format::json)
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
    console_->write_out(format_ == Format::json
                            ? fmt::format("{{\"format\": 1, \"agreeing\": {}, \"difference\": {}{}}}\n",
                                          comparison.agreeing, difference,
                                          comparison.is_for_all_heaps ? R"(, "all_heaps": true)" : "")
                            : comparison_text(comparison, index));
    return comparison.difference ? ExitCode::unexpected : ExitCode::success;
  }

  Range heaps_;
  Quantity of_ = Quantity::nim;
  std::optional<Number> offset_;
  std::string published_;
  bool summary_ = false;
};

/// `period` prints the least preperiod and period of one game, and its saltus if it has one.
class Period final : public GameCommand {
 public:
  Period() : GameCommand({"period", "Find the least preperiod and period of a game", "period 2,4,7 --of outcome"}) {
    declare_game();
    declare_value_kind();
    declare_path();
  }

  ExitCode run() override {
    const queries::WrittenGame written = read_game();
    exact::SolvedGame& game = written.sequence();
    if (const auto obstacle = game.obstacle_to_period()) {
      throw InputError("GAME", *obstacle,
                       game.move_set()
                           ? "look at its values with 'seq', or keep some of the moves, as in 'squares & 1..100'"
                           : "look at its values with 'seq' or 'plot'");
    }
    const exact::Periodicity cycle = game.cycle(value_kind_);
    const bool json = format_ == Format::json;
    std::string text = json ? R"({"format": 1)" : "";
    const auto add = [&](std::string_view name, const Number& value) {
      text += json ? fmt::format(R"(, "{}": {})", name, value.str()) : fmt::format("{} {}\n", name, value.str());
    };
    add("preperiod", cycle.preperiod);
    add("period", cycle.period);
    if (cycle.saltus != 0) add("saltus", cycle.saltus);
    console_->write_out(json ? text + "}\n" : text);
    return ExitCode::success;
  }
};

constexpr std::string_view forms =
    "a position is GAME:HEAP, as in 2,5,7:13 or 'wythoff:(4,7)', or a set of options, as in '{*1,{*1},*2}'";

/// The lexer has checked that the braces match, and how deep they go.
queries::OptionSet position(lang::Parser& parser) {
  const auto is_natural = [&] {
    return parser.peek().kind == lang::TokenKind::number && parser.peek().text.find_first_of(".e") == std::string::npos;
  };
  queries::OptionSet set;
  if (parser.accept("*") || (is_natural() && parser.peek().text == "0")) {
    set.nim_heap = is_natural() ? Number::parse(parser.take().text) : 1;
    set.written = "*" + set.nim_heap->str();
    return set;
  }
  if (parser.accept("∅")) return {"{}", std::nullopt, {}};
  if (!parser.accept("{")) parser.fail("'*' or '{'", forms);
  for (std::set<std::string> seen; !parser.accept("}");) {
    queries::OptionSet option = position(parser);
    if (!parser.accept(",") && !parser.peek().is("}")) parser.fail("',' or '}'");
    if (!seen.insert(option.written).second) continue;
    set.written += (set.options.empty() ? "" : ",") + option.written;
    set.options.push_back(std::move(option));
  }
  set.written = "{" + set.written + "}";
  return set;
}

/// Reads a position written as its options, such as {*1, {*1}, *2}. `*n` is a heap of Nim, `*` is `*1`, and `0` is
/// `{}`. A repeated option counts once.
queries::OptionSet read_option_set(const std::string& text) {
  const Source source("POSITION", text);
  lang::Parser parser(lang::tokenize_flag(source), {});
  queries::OptionSet set = position(parser);
  parser.expect_line_end();
  return set;
}

std::string position_text(std::span<const Number> coordinates, bool json) {
  std::vector<std::string> texts;
  for (const Number& each : coordinates) texts.push_back(json_value(each));
  return fmt::format(fmt::runtime(texts.size() == 1 ? "{}" : json ? "[{}]" : "({})"), fmt::join(texts, ", "));
}

/// Where a move starts and ends, as JSON values. The text of a set of options needs no escaping.
std::pair<std::string, std::string> ends_of(const queries::Position& position, const queries::WinningMove& move,
                                            bool json) {
  std::vector<std::string> parts;
  for (const std::vector<Number>& part : move.parts) parts.push_back(position_text(part, json));
  const std::string left = parts.size() == 1 ? parts[0]
                           : json            ? fmt::format("[{}]", fmt::join(parts, ", "))
                           : parts.empty()   ? "nothing"
                                             : fmt::to_string(fmt::join(parts, " + "));
  if (const auto* heap = std::get_if<queries::HeapPosition>(&position)) return {json_value(heap->size), left};
  if (const auto* ruled = std::get_if<queries::RuledPosition>(&position))
    return {position_text(std::vector<Number>(ruled->at.begin(), ruled->at.begin() + ruled->game->dimension()), json),
            left};
  if (const auto* far = std::get_if<queries::FarPosition>(&position)) return {position_text(far->at, json), left};
  const auto& set = std::get<queries::OptionSet>(position);
  if (set.nim_heap) return {json_value(*set.nim_heap), left};
  return {'"' + set.written + '"', '"' + set.options[*move.parts[0][0].natural()].written + '"'};
}

/// `play` says who wins a sum of games, and lists the winning moves.
class Play final : public GameCommand {
 public:
  Play() : GameCommand({"play", "Say who wins a sum of games, and how", "play squares:13 2,5,7:10^30 '{*1,{*1},*2}'"}) {
    declare_game("POSITION", "GAME:HEAP, or a nested set of options");
  }

  ExitCode run() override {
    std::map<std::string, queries::WrittenGame> games;  // The heaps of one game share its values.
    std::vector<queries::Position> sum;
    for (const std::string& text : operands_) {
      const std::size_t colon = text.rfind(':');
      if (colon == std::string::npos) {
        sum.emplace_back(read_option_set(text));
      } else {
        const std::string name = text.substr(0, colon);
        const queries::WrittenGame& game = games.try_emplace(name, name, ending_, game_limits()).first->second;
        if (game.solved->convention() != ending_.convention)
          throw InputError("POSITION", "a convention applies to the whole sum", "give it as a flag, such as --misere");
        sum.push_back(queries::position_in(game, queries::position_from("HEAP", text.substr(colon + 1)),
                                           queries::asked_in_sum(operands_.size(), ending_.convention)));
      }
    }
    const queries::SumAnalysis analysis = analyse_sum(sum, ending_.convention, game_limits());

    const bool json = format_ == Format::json;
    std::vector<std::string> moves;
    for (const queries::WinningMove& winning : analysis.winning_moves) {
      const std::size_t position = winning.position;
      const auto [before, after] = ends_of(sum[position], winning, json);
      std::string move = json ? fmt::format(R"({{"position": {}, "from": {}, "to": {}}})", position, before, after)
                              : fmt::format("  in position {} ({}): {} -> {}\n", position,
                                            printable(operands_[position]), before, after);
      if (!json) std::erase(move, '"');
      moves.push_back(std::move(move));
    }
    const bool loses = analysis.nim_value == 0;
    console_->write_out(
        json ? fmt::format(R"({{"format": 1, "outcome": "{}", "nim_value": {}, "winning_moves": [{}]{}{}}})"
                           "\n",
                           loses ? 'P' : 'N', analysis.nim_value ? json_value(*analysis.nim_value) : "null",
                           fmt::join(moves, ", "), analysis.omits_splits ? R"(, "omits_splits": true)" : "",
                           analysis.omits_moves ? R"(, "omits_moves": true)" : "")
             : fmt::format("{}\nnim-value {}\n{}{}",
                           loses ? "P: the player to move loses" : "N: the player to move wins",
                           analysis.nim_value ? analysis.nim_value->str() : "not 0",
                           moves.empty() ? "" : "winning moves:\n", fmt::join(moves, "")));
    if (analysis.omits_splits && !json)
      console_->write_out("splits whose smaller part is past the first period are not listed\n");
    if (analysis.omits_moves && !json) console_->write_out("a vast position may have more winning moves than these\n");
    return ExitCode::success;
  }
};

/// `plot` draws the values of one game, or an expression over one or two parameters of a theorem file.
class Plot final : public GameCommand {
 public:
  Plot()
      : GameCommand({"plot", "Draw a game's values, or an expression over one or two parameters of a file",
                     "plot 2,5,7 --to 219 --out game.svg\n"
                     "  nimprove plot proofs/additive_sink.thm --of period --out periods.pdf"}) {
    declare_game("GAME|FILE", "The moves, as for seq; or a .thm file");
    list("--of", "EXPR", of_, "For a game: nim, outcome or remoteness. For a file: a number or a formula");
    path("--out", out_, "A .png, a .pdf or an SVG file (default: SVG on standard output)");
    declare_force();
    declare_heaps();
    declare_path();
    value("--width", "N", "Heaps in a row (default: a length at which the values line up)",
          [this](const std::string& text) { width_ = queries::integer_from("--width", text, 1); });
    declare_label("--title", labels_.title, "The title");
    declare_label("--xlabel", labels_.x, "The name of the horizontal axis");
    declare_label("--ylabel", labels_.y, "The name of the vertical axis");
    declare_ranges();
    declare_progress();
  }

  ExitCode run() override {
    const std::string& first = operands_.front();
    const bool is_of_file = names_theorem_file();
    const files::FileWriter writer({is_of_file ? first : first.starts_with('@') ? first.substr(1) : ""}, report_.force);
    const FigureFormat figure_format = picture::format_of(out_);
    if (!out_.empty()) writer.check(out_);
    picture::require_renderer(figure_format, options_.limits.stop);
    const std::string bytes = render(is_of_file ? draw_expression() : draw_game(), figure_format, options_.limits.stop);

    if (!out_.empty()) writer.write(out_, bytes);
    if (format_ == Format::json) {
      console_->write_out(fmt::format("{{\"format\": 1, {}}}\n", out_.empty() ? "\"svg\": " + json_string(bytes)
                                                                              : "\"file\": " + json_string(out_)));
    } else if (out_.empty()) {
      console_->write_out(bytes);
    }
    return end_with(doubt_);
  }

 private:
  void declare_label(const std::string& name, std::optional<std::string>& label, const std::string& what) {
    flags.push_back({name, what + "; an empty text leaves it out", Flag::Count::one,
                     [&label](const std::string& text) { label = text; }, "TEXT"});
  }

  [[nodiscard]] bool names_theorem_file() const {
    std::error_code ignored;
    const std::string& operand = operands_.front();
    return operands_.size() == 1 && !operand.starts_with('@') &&
           (operand.ends_with(".thm") || (to_.empty() && !of_.empty() && std::filesystem::exists(operand, ignored)));
  }

  picture::Svg draw_game() const {
    if (!ranges_.empty()) throw InputError("--range", "this is for a theorem file", "for a game, use --from and --to");
    return picture::game_plot(read_game(), {of_.empty() ? "nim" : of_.back(), from_, to_, width_, labels_});
  }

  picture::Svg draw_expression() {
    if (of_.empty())
      throw InputError("nimprove plot", "a plot of a file needs --of", "say what to show, as in --of period");
    if (!to_.empty() || !path_.empty() || width_ || ending_.convention != lang::GameFlags().convention ||
        !ending_.seed.empty())
      throw InputError("nimprove plot",
                       "--to, --along, --width, --misere, --sink and --after are for a game, not for a theorem file");
    const auto note = [this](const std::string& doubt) { doubt_ = doubt; };
    return picture::parameter_plot(*read_theory(operands_.front(), of_), options_, labels_, note);
  }

  std::vector<std::string> of_;
  std::optional<Number> width_;
  Labels labels_;
  std::optional<std::string> doubt_;  // Why some values are missing.
};

}  // namespace

std::unique_ptr<Command> seq_command() { return std::make_unique<Seq>(); }

std::unique_ptr<Command> period_command() { return std::make_unique<Period>(); }

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

std::unique_ptr<Command> plot_command() { return std::make_unique<Plot>(); }

}  // namespace nimprove::cli
