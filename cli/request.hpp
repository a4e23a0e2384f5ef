// What the command line asks for, before any of it is interpreted.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nimprove::cli {

enum class ExitCode { success = 0, unexpected = 1, bad_input = 2, undecided = 3, interrupted = 130 };

/// Numbers are kept as the user wrote them; an empty one was not given.
struct Request {
  std::string command;
  std::string format = "text";

  std::vector<std::string> operands;  ///< The game's moves, the positions, or the paths.
  bool misere = false;
  bool sink = false;
  std::string of = "nim";
  std::string from = "0";
  std::string to;
  bool summary = false;

  std::vector<std::string> ranges;
  std::vector<std::string> only;
  std::string engine = "auto";
  std::string target;  ///< Of `export`.
  std::string out;
  std::vector<std::string> columns;  ///< The `--of` of `table` and `plot`.
  std::string store;
  std::string shard;
  std::string junit;
  std::string report;
  std::string compare;
  std::string width;
  bool progress = false;
  bool force = false;
  bool no_locks = false;

  std::string jobs;
  std::string timeout;
  std::string max_heap;
  std::string max_steps;
  std::string memory;
  std::string seed;
};

/// Empty if help or the version was asked for, and has been printed. Throws InputError for bad usage.
std::optional<Request> parse_command_line(int count, const char* const* arguments);

}  // namespace nimprove::cli
