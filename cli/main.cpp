// The program: runs one command, and turns the way in which it ends into an exit code.
#include "cli/commands/command.hpp"

namespace nimprove::cli {
namespace {

/// A stack that cannot grow ends the program with a signal, so it grows now, before the heap can take its room.
[[gnu::noinline]] void reserve_stack() {
  std::array<volatile char, std::size_t{512} * 1024> room{};
  room.front() = 1;
}

ExitCode run(int count, const char* const* arguments) {
  Interruption interruption;
  try {
    files::hold_standard_descriptors();
    const std::unique_ptr<Command> command = parse_command_line(count, arguments);
    return command ? command->execute(interruption) : ExitCode::success;
  } catch (const OutputClosed&) {
    return ExitCode::success;
  } catch (const InputError& error) {
    write_error(error.what());
    return ExitCode::bad_input;
  } catch (const Interrupted&) {
    write_error("nimprove: interrupted");
    return ExitCode::interrupted;
  } catch (const std::bad_alloc&) {
    write_error("nimprove: out of memory; see --memory and --jobs");
  } catch (const std::exception& limit) {
    write_error(std::string("nimprove: ") + limit.what());
  }
  return ExitCode::undecided;
}

}  // namespace
}  // namespace nimprove::cli

int main(int count, char** arguments) {
  // A closed pipe and a file past its size limit are seen as failed writes.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  nimprove::cli::reserve_stack();
  return static_cast<int>(nimprove::cli::run(count, arguments));
}
