// The commands and their flags. This is the only file that includes CLI11.
#include "cli/request.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "cli/output.hpp"
#include "solver/machine.hpp"
#include "verify/lang/source.hpp"
#include "verify/lang/suggest.hpp"
#include "verify/smt/session.hpp"

namespace nimprove::cli {
namespace {

/// CLI11 takes "[2,,7]" for a list of its own and "{}" for an empty one. It leaves them alone behind this character,
/// which no argument can hold.
constexpr char shield = '\0';

std::string shielded(const std::string& argument) {
  return argument.find_first_of("[{%") == 0 ? shield + argument : argument;
}

std::string unshielded(const std::string& argument) { return argument.substr(argument.starts_with(shield) ? 1 : 0); }

std::string help_line(const std::string& name, const std::string& description) {
  constexpr std::size_t column = 28;
  return fmt::format("  {:{}}{}{}\n", name, column, name.size() + 2 <= column ? "" : "\n" + std::string(column + 2, ' '),
                     description);
}

/// The manual page and the completion are made from this text, so its layout must not change with CLI11's.
std::string help_text(const CLI::App& command) {
  std::string usage =
      command.get_parent() == nullptr ? "nimprove [OPTIONS] COMMAND" : "nimprove " + command.get_name() + " [OPTIONS]";
  std::map<std::string, std::string> sections;
  for (const CLI::Option* option : command.get_options()) {
    std::string name = option->get_name(option->get_positional(), !option->get_positional());
    if (option->get_positional()) usage += " " + name + (option->get_expected_max() > 1 ? "..." : "");
    if (!option->get_positional() && option->get_items_expected_max() > 0) name += " " + option->get_type_name();
    const std::string section = option->get_positional()          ? "Positionals"
                                : option->get_group() == "Limits" ? "Limits"
                                                                  : "Options";
    sections[section] += help_line(
        name, option->get_description() + (option->get_required() && !option->get_positional() ? " (required)" : ""));
  }
  for (const CLI::App* each : command.get_subcommands({}))
    sections["Subcommands"] += help_line(each->get_name(), each->get_description());
  std::string text = command.get_description() + "\nUsage: " + usage + "\n";
  for (const char* section : {"Positionals", "Options", "Limits", "Subcommands"}) {
    if (sections.contains(section)) text += fmt::format("\n{}:\n{}", section, sections[section]);
  }
  return text + "\n" + command.get_footer() + "\n";
}

class Grammar {
 public:
  explicit Grammar(Request& request) : request_(request) {
    app_.add_flag_callback(
        "--resources",
        [] {
          throw CLI::CallForVersion(
              fmt::format("jobs {}\nmemory {}", solver::available_cores(), solver::Limits().memory), 0);
        },
        "Print the defaults of --jobs and --memory on this machine, and exit");
    app_.set_version_flag("--version", fmt::format("nimprove {} (Z3 {})", NIMPROVE_VERSION, smt::z3_version()));
    app_.require_subcommand(0, 1);
    app_.allow_extras();  // They are refused later, with a suggestion.
    app_.footer("Example:\n  nimprove verify proofs/additive.thm\n\n'nimprove COMMAND --help' describes a command.");

    CLI::App& seq =
        command("seq", "Print the values of a game's heaps", "seq 2,5,7 --to 43", {"text", "csv", "json", "bfile"});
    game(seq, {"nim", "outcome", "cold", "remoteness"});
    heaps(seq);
    seq.add_flag("--summary", request.summary, "Print only the largest value, or the number of cold heaps")
        ->excludes(path(seq, "--compare", request.compare,
                        "Check the terms of a b-file or a list, and name the first difference"));

    CLI::App& plot = command(
        "plot", "Draw a game's values, or a heat map over two parameters of a file",
        "plot 2,5,7 --to 219 --out game.svg\n  nimprove plot proofs/additive_sink.thm --of period --out periods.svg");
    plot.add_option("GAME|FILE", request.operands, "The moves, as for seq; or a .thm file")->required();
    plot.add_option("--of", request.columns,
                    "For a game: nim, outcome or remoteness. For a file: a number or a formula")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    path(plot, "--out", request.out, "The SVG file to write (default: standard output)");
    heaps(plot);
    plot.add_option("--width", request.width, "Heaps in a row (default: from the period, or a sum of moves)")
        ->type_name("N");
    conventions(plot);
    ranges(plot);
    progress(plot);

    CLI::App& play =
        command("play", "Say who wins a sum of games, and how", "play squares:13 2,5,7:10^30 '{*1,{*1},*2}'");
    play.add_option("POSITION", request.operands, "GAME:HEAP, or a nested set of options")->required();
    conventions(play);

    game(command("period", "Find the least preperiod and period of a game", "period 2,4,7 --of outcome"),
         {"nim", "outcome"});

    CLI::App& verify = command("verify", "Decide a file's statements on a range of parameters",
                               "verify proofs/additive.thm --range a=2..1000 --only partition");
    one_file(verify);
    ranges(verify);
    verify.add_option("--engine", request.engine, "Who decides (default: auto)")
        ->check(one_of({"auto", "z3", "exact"}));
    path(verify, "--store", request.store, "Keep finished work here, and go on from what it holds");
    verify.add_option("--shard", request.shard, "Sweep only share I of N, counting from 0")
        ->type_name("I/N")
        ->check(given_);

    CLI::App& merge =
        command("merge", "Join the stores of a sweep, and give its verdicts", "merge shard-*.db --out all.db");
    merge.add_option("STORE", request.operands, "Files that 'verify --store' or 'merge' wrote")->required();
    path(merge, "--out", request.out, "The store to add them to");
    statement_limits(merge);

    CLI::App& table =
        command("table", "Print expressions at each instance of a file's range",
                "table proofs/additive.thm --of 'period, preperiod' --range a=2..9", {"csv", "json", "latex"});
    theorem_file(table);
    table.add_option("--of", request.columns, "The expressions, between commas; may be repeated")
        ->type_name("EXPR,...")
        ->required()
        ->allow_extra_args(false);
    ranges(table);
    progress(table);

    CLI::App& prove = command("prove", "Decide a file's statements for all parameters",
                              "prove proofs/additive.thm --only nim_values");
    one_file(prove);

    CLI::App& discover = command("discover", "Find and prove the nim sequences of a family of games",
                                 "discover '{2, 5, c}' --out two_five_c.thm", {"text", "json", "latex"});
    discover.add_option("FAMILY", request.operands, "Moves that are linear in one parameter")->required();
    path(discover, "--out", request.out, "The theorem file to write");
    conventions(discover);
    limit(discover, "--timeout", request.timeout, "SECONDS", "Time for the whole search (default: 120)");
    progress(discover);

    CLI::App& exporter = command("export", "Write proofs that another program can check",
                                 "export proofs/additive.thm --to lean --out evidence");
    one_file(exporter);
    exporter.add_option("--to", request.target, "The kind of proof")->required()->check(one_of({"smt2", "lean"}));
    exporter.add_option("--out", request.out, "The folder to write to")->type_name("DIR")->required();

    CLI::App& regress = command(
        "regress", "Prove the theorems and verify the claims of every .thm file under some paths", "regress proofs");
    regress.add_option("PATH", request.operands, "Files and folders")->required();
    path(regress, "--junit", request.junit, "Also write the results as JUnit XML");
    statement_limits(regress);
    for (CLI::App* each : {&verify, &merge, &prove, &regress}) report(*each);
    for (CLI::App* each : {&plot, &verify, &merge, &prove, &discover, &exporter, &regress})
      each->add_flag("--force", request.force, "Replace a file that would otherwise be refused");
    for (CLI::App* each : {&verify, &merge})
      each->add_flag("--no-locks", request.no_locks,
                     "For a file system without locks; only one process may use a store");
    for (CLI::App* each : app_.get_subcommands({})) {
      for (CLI::Option* option : each->get_options()) option->transform(unshielded);
    }
  }

  bool parse(int count, const char* const* arguments) {
    try {
      std::vector<std::string> reversed;
      for (int i = count - 1; i > 0; --i) reversed.push_back(shielded(arguments[i]));
      app_.parse(reversed);
    } catch (const CLI::CallForHelp&) {
      write_out(help_text(chosen()));
      return false;
    } catch (const CLI::CallForVersion& version) {
      write_out(std::string(version.what()) + "\n");
      return false;
    } catch (const CLI::ParseError& error) {
      reject_extras();
      fail(error.what());
    }
    reject_extras();
    if (app_.get_subcommands().empty()) fail("a command is needed");
    request_.command = chosen().get_name();
    return true;
  }

 private:
  CLI::App& command(const std::string& name, const std::string& job, const std::string& example,
                    const std::vector<std::string>& formats = {"text", "json"}) {
    CLI::App& added = *app_.add_subcommand(name, job);
    added.footer("Example:\n  nimprove " + example);
    added.add_option("--format", request_.format, "How to print (default: " + formats.front() + ")")
        ->check(one_of(formats));
    limit(added, "--jobs", request_.jobs, "N", "Threads (default: the cores that the process may use)");
    limit(added, "--max-heap", request_.max_heap, "N", "Heaps searched for one period (default: 10^11)");
    limit(added, "--max-steps", request_.max_steps, "N",
          "Steps of the exact evaluator for one instance (default: 2e9)");
    limit(added, "--memory", request_.memory, "SIZE", "Such as 512M or 4G (default: half of what the process may use)");
    return added;
  }

  static void limit(CLI::App& command, const std::string& flag, std::string& value, const std::string& type,
                    const std::string& help) {
    command.add_option(flag, value, help)->type_name(type)->group("Limits");
  }

  void game(CLI::App& command, const std::vector<std::string>& readings) {
    command
        .add_option("GAME", request_.operands,
                    "The moves: 2,5,7 or 1..4, a set expression, a name such as squares, or @FILE")
        ->required();
    command.add_option("--of", request_.of, "What to read off each heap (default: nim)")->check(one_of(readings));
    conventions(command);
  }

  void conventions(CLI::App& command) {
    command.add_flag("--sink", request_.sink, "Every move is allowed; heaps below 1 have value 0")
        ->excludes(command.add_flag("--misere", request_.misere, "Who cannot move wins"));
  }

  static CLI::Validator one_of(const std::vector<std::string>& choices) {
    const auto check = [choices](const std::string& value) {
      if (std::ranges::count(choices, value) > 0) return std::string();
      const std::string nearest = lang::suggest(value, choices);
      return fmt::format("'{}' is not one of {}{}{}", value, fmt::join(choices, ", "), nearest.empty() ? "" : "; ",
                         nearest);
    };
    return {check, fmt::format("{{{}}}", fmt::join(choices, ","))};
  }

  void heaps(CLI::App& command) {
    command.add_option("--to", request_.to, "The last heap")->type_name("N");
    command.add_option("--from", request_.from, "The first heap (default: 0)")->type_name("M");
  }

  void report(CLI::App& command) {
    path(command, "--report", request_.report, "Also write the results as one HTML page");
  }

  CLI::Option* path(CLI::App& command, const std::string& flag, std::string& value, const std::string& help) {
    return command.add_option(flag, value, help)->type_name("FILE")->check(given_);
  }

  void ranges(CLI::App& command) {
    command.add_option("--range", request_.ranges, "Replace the range of a parameter; may be repeated")
        ->type_name("a=LO..HI")
        ->allow_extra_args(false);
  }

  void progress(CLI::App& command) {
    command.add_flag("--progress", request_.progress, "Log progress even if standard error is not a terminal");
  }

  void theorem_file(CLI::App& command) {
    command.add_option("FILE", request_.operands, "A theorem file")->required()->expected(1)->allow_extra_args(false);
  }

  void one_file(CLI::App& command) {
    theorem_file(command);
    command.add_option("--only", request_.only, "Decide only this statement; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
    statement_limits(command);
  }

  void statement_limits(CLI::App& command) {
    limit(command, "--timeout", request_.timeout, "SECONDS",
          "Time for one proof; on a range, in Z3 only (default: 120, in Z3 only)");
    command.add_option("--seed", request_.seed, "Z3's random seed (default: 0)")->type_name("N");
    progress(command);
  }

  CLI::App& chosen() { return app_.get_subcommands().empty() ? app_ : *app_.get_subcommands().front(); }

  [[noreturn]] void fail(const std::string& cause, const std::string& help = "") {
    const std::string place = &chosen() == &app_ ? "nimprove" : "nimprove " + chosen().get_name();
    throw lang::InputError(place, cause, help.empty() ? "see '" + place + " --help'" : help);
  }

  void reject_extras() {
    for (const std::string& extra : app_.remaining(true)) {
      if (extra == "--") continue;
      std::vector<std::string> known;
      for (const CLI::Option* option : chosen().get_options()) known.push_back(option->get_name());
      for (const CLI::App* each : chosen().get_subcommands({})) known.push_back(each->get_name());
      const char* what = extra.starts_with('-') ? "unknown flag"
                         : &chosen() == &app_   ? "unknown command"
                                                : "unexpected argument";
      fail(fmt::format("{} '{}'", what, unshielded(extra)), lang::suggest(extra.substr(0, extra.find('=')), known));
    }
  }

  Request& request_;
  /// An unset shell variable must not pass for a flag that was left out.
  CLI::Validator given_{[](const std::string& value) { return std::string(value.empty() ? "it is empty" : ""); }, ""};
  CLI::App app_{"A proof assistant's companion for subtraction games.", "nimprove"};
};

}  // namespace

std::optional<Request> parse_command_line(int count, const char* const* arguments) {
  Request request;
  return Grammar(request).parse(count, arguments) ? std::optional(request) : std::nullopt;
}

}  // namespace nimprove::cli
