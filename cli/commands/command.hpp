// What a command is: it declares its flags, which fill in options of its own, and then it runs.
#pragma once

#include <memory>

#include "cli/commands/flags.hpp"
#include "cli/io/console.hpp"
#include "cli/io/exit_code.hpp"
#include "cli/io/interruption.hpp"

namespace nimprove::cli {

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  /// May throw InputError, solver::LimitReached, Interrupted or OutputClosed.
  virtual ExitCode run(Console& console, Interruption& interruption) = 0;

  // Every command has these two flags, or leaves `progress` off.
  Format format = Format::text;
  bool progress = false;
};

struct CommandRow {
  std::string name;
  std::string job;
  std::string example;
  std::vector<Format> formats;  ///< The first is the default.
  std::unique_ptr<Command> (*make)();
};

/// In the order of the help.
std::vector<CommandRow> command_table();

}  // namespace nimprove::cli
