// Runs programs as a user would, and gives tests files of their own.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace nimprove::test {

std::filesystem::path project_root();
std::string program_path();
std::string read_file(const std::filesystem::path& path);

/// A new folder, removed with all it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name = "") const { return folder_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::filesystem::path folder_;
};

struct Ending {
  int code = 0;  ///< Minus the signal, if one ended it.
  std::string out;
  std::string err;
};

class Process {
 public:
  /// The program is sought on PATH.
  explicit Process(const std::vector<std::string>& command);
  void signal(int number) const;
  [[nodiscard]] std::string output_so_far() const { return read_file(streams_.path("out")); }
  Ending wait();

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

/// Runs nimprove to its end.
Ending nimprove(std::vector<std::string> arguments);
/// Runs a line of shell, in which "$0" is nimprove.
Ending shell(const std::string& line);

inline bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace nimprove::test
