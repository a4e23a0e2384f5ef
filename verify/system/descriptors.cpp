#include "verify/system/descriptors.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "verify/base/source.hpp"

namespace nimprove::files {

void hold_standard_descriptors() {
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) >= 0) continue;
    // `open` takes the least free number. A folder cannot be written even if it is opened again, as /dev/stderr.
    if (open(standard == STDIN_FILENO ? "/dev/null" : "/", O_RDONLY | O_CLOEXEC) < 0)
      throw InputError("nimprove", "a standard stream is closed: " + std::generic_category().message(errno));
  }
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

}  // namespace nimprove::files
