// Runs another program and collects what it prints.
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

  [[nodiscard]] bool succeeded() const { return exit_code == 0 && signal == 0; }
  /// Such as "ended with the exit code 1".
  [[nodiscard]] std::string ending() const;
  [[nodiscard]] std::string first_line() const { return output.substr(0, output.find('\n')); }
};

/// When the program ends, or on a request to stop, its whole process group is killed. One that cannot be executed ends
/// as in a shell, with 126 or 127. Throws InputError and Interrupted.
ChildResult run_child(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::stop_token& stop);

}  // namespace nimprove::process
