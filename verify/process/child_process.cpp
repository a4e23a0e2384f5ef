#include "verify/process/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "solver/limits.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::process {
namespace {

namespace fs = std::filesystem;

/// Starts a program that prints to `output`. Returns 0, or the number of the error.
int spawn(pid_t& child, std::vector<std::string>& words, int output) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

  // It must not inherit the signals that this program blocks or ignores.
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawn(&child, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

std::string read_all(int descriptor) {
  std::string text;
  std::array<char, 1 << 16> buffer{};
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
      text.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return text;
    }
  }
}

/// Returns 0, or the number of the error.
int wait_for(pid_t child, siginfo_t& ending, int flags) {
  while (waitid(P_PID, static_cast<id_t>(child), &ending, WEXITED | flags) != 0) {
    if (errno != EINTR) return errno;
  }
  return 0;
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable == nullptr ? "" : variable);
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path candidate = fs::path(folder.empty() ? "." : folder) / name;
    std::error_code ignored;
    if (fs::is_regular_file(candidate, ignored) && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

ChildResult run_child(const fs::path& program, std::vector<std::string> arguments, const std::stop_token& stop) {
  const auto require_success = [&](int error) {
    if (error != 0)
      throw lang::InputError(program.string(), "cannot run it: " + std::generic_category().message(error));
  };

  std::array<int, 2> ends{};
  require_success(pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno);
  arguments.insert(arguments.begin(), program.string());
  pid_t child = 0;
  const int error = spawn(child, arguments, ends[1]);
  close(ends[1]);
  if (error != 0) close(ends[0]);
  require_success(error);

  ChildResult result;
  siginfo_t ending{};
  {
    // The child's number stays its own until it is reaped, so that comes after this block.
    const std::stop_callback on_stop(stop, [child] { kill(child, SIGKILL); });
    result.output = read_all(ends[0]);
    close(ends[0]);
    wait_for(child, ending, WNOWAIT);
  }
  require_success(wait_for(child, ending, 0));
  if (stop.stop_requested()) throw solver::Interrupted();
  (ending.si_code == CLD_EXITED ? result.exit_code : result.signal) = ending.si_status;
  return result;
}

}  // namespace nimprove::process
