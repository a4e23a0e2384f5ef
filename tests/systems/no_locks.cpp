// Preloaded into a program, this makes every file system one without locks.
#include <dlfcn.h>
#include <fcntl.h>

#include <cerrno>
#include <cstdarg>
#include <initializer_list>

namespace {

int refuse_locks(int descriptor, int command, void* argument) {
  for (const int locking : {F_GETLK, F_SETLK, F_SETLKW, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW}) {
    if (command != locking) continue;
    errno = ENOLCK;
    return -1;
  }
  return reinterpret_cast<int (*)(int, int, ...)>(dlsym(RTLD_NEXT, "fcntl64"))(descriptor, command, argument);
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fcntl64(int descriptor, int command, ...) {
  std::va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  return refuse_locks(descriptor, command, argument);
}

extern "C" int fcntl(int descriptor, int command, ...) __attribute__((alias("fcntl64")));
