// The program runs under a small shell script, in a process group of their own. The script reports the exit status over
// a socket, since a host that ignores SIGCHLD or reaps its children itself would lose it. And it ends the group when
// that socket closes, so that nothing goes on after this process has been killed.
#include "verify/system/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "solver/limits.hpp"
#include "verify/base/source.hpp"
#include "verify/system/files.hpp"

namespace nimprove::process {
namespace {

namespace fs = std::filesystem;

/// The socket is descriptor 3. The program and its arguments are "$@", which the shell does not interpret.
constexpr const char* supervisor = R"({ read -r _ <&3; kill -s KILL 0; } & ("$@" 2>&1); echo $? >&3)";

void require_started(int error, const fs::path& program) {
  if (error != 0) throw InputError(program.string(), "cannot run it: " + std::generic_category().message(error));
}

class Descriptor {
 public:
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number); }

  const int number;
};

/// Returns the number of the shell, which is also that of the group.
pid_t spawn(const fs::path& program, std::vector<std::string> words, int output, const Descriptor& socket) {
  words.insert(words.begin(), {"/bin/sh", "-c", supervisor, "nimprove", fs::absolute(program)});
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, socket.number, 3);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

  // It must not inherit the signals that this program blocks or ignores.
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  pid_t shell = 0;
  const int error = posix_spawn(&shell, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  require_started(error, program);
  return shell;
}

/// Waits for the next bytes. There are none at the end.
std::string read_some(int descriptor) {
  std::array<char, 1 << 16> buffer{};
  ssize_t count = 0;
  while ((count = read(descriptor, buffer.data(), buffer.size())) < 0 && errno == EINTR) {
  }
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace

std::string ChildResult::ending() const {
  return signal != 0 ? fmt::format("was ended by signal {}", signal)
                     : fmt::format("ended with the exit code {}", exit_code);
}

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
  files::hold_standard_descriptors();
  // Not a pipe, whose end would wait for any process that the program leaves behind.
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (output.number < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    require_started(errno, program);
  const Descriptor socket(ends[0]);
  const pid_t group = spawn(program, std::move(arguments), output.number, Descriptor(ends[1]));

  std::string status;
  {
    const std::stop_callback on_stop(stop, [&] { shutdown(socket.number, SHUT_RD); });
    status = read_some(socket.number);
  }
  kill(-group, SIGKILL);
  // The socket hangs up when its last holder is dead. One that has left the group is not waited for.
  pollfd hang_up{socket.number, 0, 0};
  poll(&hang_up, 1, 200);
  waitpid(group, nullptr, 0);
  if (stop.stop_requested()) throw Interrupted();

  ChildResult result;
  constexpr int signals_from = 128;
  int code = 0;
  if (!(std::istringstream(status) >> code)) code = signals_from + SIGKILL;
  code > signals_from ? result.signal = code - signals_from : result.exit_code = code;
  lseek(output.number, 0, SEEK_SET);
  for (std::string part; !(part = read_some(output.number)).empty();) result.output += part;
  return result;
}

}  // namespace nimprove::process
