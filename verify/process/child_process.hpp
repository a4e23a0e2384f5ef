// Runs another program, with no shell between, and collects what it prints.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace nimprove::process {

/// The first executable file of this name in the folders of the PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ChildResult {
  int exit_code = 0;
  int signal = 0;      ///< The one that ended it, if any.
  std::string output;  ///< Standard output and standard error together.
};

/// A request to stop kills the program. Throws InputError if it cannot be started, and solver::Interrupted.
ChildResult run_child(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::stop_token& stop);

}  // namespace nimprove::process
