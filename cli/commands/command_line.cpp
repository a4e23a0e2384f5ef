// This is the only file that includes CLI11, which is slow to compile. It only splits the arguments among the flags:
// the help and the errors are our own, so that they do not change with its version.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "cli/commands/command.hpp"
#include "verify/base/suggest.hpp"

namespace nimprove::cli {
namespace {

/// CLI11 takes "[2,,7]" for a list of its own and "{}" for an empty one. It leaves them alone behind this character,
/// which no argument can hold.
constexpr char shield = '\0';

std::string shielded(const std::string& argument) {
  return argument.find_first_of("[{%") == 0 ? shield + argument : argument;
}

std::string unshielded(const std::string& argument) { return argument.substr(argument.starts_with(shield) ? 1 : 0); }

bool is_operand(const Flag& flag) { return !flag.name.starts_with('-'); }

bool looks_like_flag(const std::string& word) {
  return word == "-h" || word == "--" || (word.starts_with("--") && word[2] >= 'a' && word[2] <= 'z');
}

/// The manual page and the completion are made from the help, and rely on this layout.
std::string help_line(const std::string& name, const std::string& description) {
  constexpr std::size_t column = 28;
  return fmt::format("  {:{}}{}{}\n", name, column,
                     name.size() + 2 <= column ? "" : "\n" + std::string(column + 2, ' '), description);
}

std::string command_help(const Command& command) {
  const Command::About& about = command.about;
  std::string usage;
  std::string operands;
  std::string options = help_line("-h,--help", "Print this help message and exit");
  std::string limits;
  for (const Flag& flag : command.flags) {
    if (is_operand(flag)) {
      usage += " " + flag.name + (flag.count == Flag::Count::repeated ? "..." : "");
      operands += help_line(flag.name, flag.help);
      continue;
    }
    const std::string value =
        flag.choices.empty() ? flag.placeholder : fmt::format("{{{}}}", fmt::join(flag.choices, ","));
    (flag.is_limit ? limits : options) +=
        help_line(flag.name + (value.empty() ? "" : " " + value), flag.help + (flag.is_required ? " (required)" : ""));
  }
  return fmt::format(
      "{}\nUsage: nimprove {} [OPTIONS]{}\n\nPositionals:\n{}\nOptions:\n{}\nLimits:\n{}\nExample:\n  nimprove {}\n",
      about.job, about.name, usage, operands, options, limits, about.example);
}

std::string program_help(const std::vector<std::unique_ptr<Command>>& all) {
  std::string commands;
  for (const auto& command : all) commands += help_line(command->about.name, command->about.job);
  return fmt::format(
      "A proof assistant's companion for impartial heap games.\nUsage: nimprove [OPTIONS] "
      "COMMAND\n\nOptions:\n{}{}{}\nSubcommands:\n{}\n"
      "Example:\n  nimprove verify proofs/additive.thm\n\n'nimprove COMMAND --help' describes a command.\n",
      help_line("-h,--help", "Print this help message and exit"),
      help_line("--version", "Print the versions of nimprove and Z3, and exit"),
      help_line("--resources", "Print the defaults of --jobs and --memory on this machine, and exit"), commands);
}

/// Empty if the flag may have this value.
std::string objection_to(const std::string& value, const Flag& flag) {
  if (value.empty() && flag.must_be_given) return "it is empty";
  if (flag.choices.empty() || std::ranges::count(flag.choices, value) > 0) return "";
  const std::string nearest = suggest(value, flag.choices);
  return fmt::format("'{}' is not one of {}{}{}", value, fmt::join(flag.choices, ", "), nearest.empty() ? "" : "; ",
                     nearest);
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", fmt::format("nimprove {} (Z3 {})", NIMPROVE_VERSION, smt::z3_version()));
    app_.add_flag_callback("--resources", [] {
      throw CLI::CallForVersion(fmt::format("jobs {}\nmemory {}", solver::available_cores(), Limits().memory), 0);
    });
    app_.require_subcommand(0, 1);
    app_.allow_extras();  // They are refused later, with a suggestion.
    // In the order of the help.
    for (const auto make :
         {seq_command, plot_command, play_command, period_command, verify_command, merge_command, table_command,
          prove_command, discover_command, export_command, regress_command, lsp_command})
      add(*commands_.emplace_back(make()));
  }

  std::unique_ptr<Command> parse(std::span<const char* const> arguments) {
    std::vector<std::string> reversed;
    std::transform(arguments.rbegin(), arguments.rend(), std::back_inserter(reversed), shielded);
    try {
      app_.parse(reversed);
    } catch (const CLI::CallForHelp&) {
      write_out(chosen() != nullptr ? command_help(*chosen()) : program_help(commands_));
      return nullptr;
    } catch (const CLI::CallForVersion& version) {
      write_out(std::string(version.what()) + "\n");
      return nullptr;
    } catch (const CLI::ParseError& error) {
      reject_flags_as_values(arguments);
      reject_extras();
      fail(error.what());
    }
    reject_flags_as_values(arguments);
    reject_extras();
    if (chosen() == nullptr) fail("a command is needed");
    fill_in(*chosen());
    return std::move(*std::ranges::find(commands_, chosen(), [](const auto& command) { return command.get(); }));
  }

 private:
  void add(Command& command) {
    CLI::App& parser = *app_.add_subcommand(command.about.name);
    for (Flag& flag : command.flags) {
      std::vector<std::string>& given = flag.given;
      CLI::Option* option =
          flag.count == Flag::Count::none  ? parser.add_flag_callback(flag.name, [&given] { given = {"true"}; })
          : flag.count == Flag::Count::one ? parser.add_option_function<std::string>(
                                                 flag.name, [&given](const std::string& text) { given = {text}; })
                                           : parser.add_option(flag.name, given)->allow_extra_args(is_operand(flag));
      option->required(flag.is_required);
      if (!flag.excludes.empty()) option->excludes(flag.excludes);
    }
  }

  void fill_in(const Command& command) {
    for (const Flag& flag : command.flags) {
      for (const std::string& value : flag.given) {
        if (const std::string objection = objection_to(unshielded(value), flag); !objection.empty())
          fail(flag.name + ": " + objection);
        flag.take(unshielded(value));
      }
    }
  }

  Command* chosen() {
    for (const auto& command : commands_) {
      if (app_.got_subcommand(command->about.name)) return command.get();
    }
    return nullptr;
  }

  [[noreturn]] void fail(const std::string& cause, const std::string& help = "") {
    const std::string place = chosen() == nullptr ? "nimprove" : "nimprove " + chosen()->about.name;
    throw InputError(place, cause, help.empty() ? "see '" + place + " --help'" : help);
  }

  /// CLI11 takes whatever follows a flag for its value, as in `--only --explain`.
  void reject_flags_as_values(std::span<const char* const> arguments) {
    if (chosen() == nullptr) return;
    const std::vector<Flag>& flags = chosen()->flags;
    for (std::size_t i = 1; i < arguments.size() && arguments[i - 1] != std::string_view("--"); ++i) {
      const auto flag = std::ranges::find(flags, arguments[i - 1], &Flag::name);
      if (flag == flags.end() || is_operand(*flag) || flag->count == Flag::Count::none) continue;
      if (const std::string next = arguments[i]; looks_like_flag(next)) {
        fail(fmt::format("{} needs a value, but is followed by '{}'", flag->name, next),
             fmt::format("give the value; if it is '{1}', write {0}={1}", flag->name, next));
      }
    }
  }

  void reject_extras() {
    for (const std::string& extra : app_.remaining(true)) {
      if (extra == "--") continue;
      std::vector<std::string> known{"--help", "--version"};
      if (chosen() == nullptr) {
        for (const auto& command : commands_) known.push_back(command->about.name);
      } else {
        for (const Flag& flag : chosen()->flags) known.push_back(flag.name);
      }
      const char* what = extra.starts_with('-') ? "unknown flag"
                         : chosen() == nullptr  ? "unknown command"
                                                : "unexpected argument";
      fail(fmt::format("{} '{}'", what, unshielded(extra)), suggest(extra.substr(0, extra.find('=')), known));
    }
  }

  CLI::App app_{"", "nimprove"};
  std::vector<std::unique_ptr<Command>> commands_;
};

}  // namespace

std::unique_ptr<Command> parse_command_line(int count, const char* const* arguments) {
  return CommandLine().parse(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
}

}  // namespace nimprove::cli
