// What a command is: its constructor declares flags, which fill in its members, and then it runs. The flags are plain
// data here, so that only one file includes CLI11.
#pragma once

#include "cli/report/report.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::cli {

struct Flag {
  enum class Count { none, one, repeated };  ///< Of the values that it takes.

  std::string name;  ///< With its dashes; without any, it names the operands.
  std::string help;
  Count count = Count::none;
  /// Gets each value, once the whole command line is known to be well formed. It may throw InputError.
  std::function<void(const std::string&)> take;
  std::string placeholder = {};
  std::vector<std::string> choices = {};
  std::string excludes = {};  ///< An earlier flag.
  bool is_required = false;
  bool is_limit = false;       ///< The help lists it under "Limits".
  bool must_be_given = false;  ///< An empty value, as from an unset shell variable, is an error and not the default.
  std::vector<std::string> given = {};  ///< What the command line has for it.
};

class Command {
 public:
  struct About {
    std::string name;
    std::string job;
    std::string example;
    std::vector<Format> formats = {Format::text, Format::json};  ///< The first is the default.
  };

  explicit Command(About own);
  virtual ~Command() = default;

  /// However it ends, its JSON is valid. May throw InputError, solver::LimitReached, Interrupted or OutputClosed.
  ExitCode execute(Interruption& interruption);

  const About about;
  std::vector<Flag> flags;

 protected:
  using Take = std::function<void(const std::string&)>;

  virtual ExitCode run() = 0;

  // Each of these declares one flag.
  Flag& toggle(std::string name, bool& is_on, std::string help);
  /// `take` is not called for an empty value.
  Flag& value(std::string name, std::string placeholder, std::string help, Take take);
  /// An empty value is an error.
  Flag& nonempty(std::string name, std::string placeholder, std::string help, Take take);
  Flag& path(std::string name, std::string& file, std::string help);
  Flag& list(std::string name, std::string placeholder, std::vector<std::string>& values, std::string help);
  template <class Value>
  Flag& choice(std::string name, Value& chosen, const std::vector<std::pair<std::string, Value>>& choices,
               std::string help) {
    Flag& flag = value(std::move(name), "", std::move(help), [&chosen, choices](const std::string& text) {
      for (const auto& [word, meaning] : choices) {
        if (word == text) chosen = meaning;
      }
    });
    for (const auto& [word, meaning] : choices) flag.choices.push_back(word);
    return flag;
  }

  // These declare the flags that several commands have, for the members below.
  void declare_operands(std::string name, std::string help);
  void declare_file();
  void declare_limits();  ///< --jobs, --max-heap, --max-steps and --memory.
  void declare_timeout(std::string help, bool bounds_proofs);
  void declare_ending();
  void declare_value_kind();
  void declare_progress();
  void declare_ranges();
  void declare_force();

  /// The operands as one text, since the shell splits {2,5,7} into three.
  [[nodiscard]] std::string joined_operands() const;
  /// With the ranges of the command line.
  [[nodiscard]] std::shared_ptr<const lang::Theory> read_theory(const std::string& file,
                                                                std::span<const std::string> columns = {}) const;
  /// Says why some values are missing, if any are.
  [[nodiscard]] ExitCode end_with(const std::optional<std::string>& doubt) const;

  Format format_ = about.formats.front();
  std::vector<std::string> operands_;
  std::string file_;
  std::string out_;
  std::vector<std::string> ranges_;
  decide::Options options_;
  ReportOptions report_;
  lang::GameFlags ending_;
  solver::ValueKind value_kind_ = solver::ValueKind::nim;
  std::shared_ptr<Console> console_;  // This and the next are null until the command runs.
  Interruption* interruption_ = nullptr;

 private:
  void limit(std::string name, std::string placeholder, std::string help, Take take);

  bool progress_ = false;
};

std::unique_ptr<Command> seq_command();
std::unique_ptr<Command> plot_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> period_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> table_command();
std::unique_ptr<Command> prove_command();
std::unique_ptr<Command> discover_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> regress_command();
std::unique_ptr<Command> lsp_command();

/// Null if help or the version was asked for, and has been printed. Throws InputError for bad usage.
std::unique_ptr<Command> parse_command_line(int count, const char* const* arguments);

}  // namespace nimprove::cli
