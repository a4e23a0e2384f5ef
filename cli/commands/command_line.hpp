// Reads the command line into the command that it names.
#pragma once

#include "cli/commands/command.hpp"

namespace nimprove::cli {

/// Null if help or the version was asked for, and has been printed. Throws InputError for bad usage.
std::unique_ptr<Command> parse_command_line(int count, const char* const* arguments);

}  // namespace nimprove::cli
