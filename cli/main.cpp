#include <csignal>
#include <new>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "solver/limits.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::cli {
namespace {

ExitCode dispatch(const Request& request, Interruption& interruption, StatusLine& status) {
  if (request.command == "seq") return run_seq(request, interruption, status);
  if (request.command == "period") return run_period(request, interruption, status);
  if (request.command == "play") return run_play(request, interruption, status);
  if (request.command == "plot") return run_plot(request, interruption, status);
  if (request.command == "discover") return run_discover(request, interruption, status);
  if (request.command == "table") return run_table(request, interruption, status);
  if (request.command == "regress") return run_regress(request, interruption, status);
  return run_statements(request, interruption, status);
}

/// However the command ends, its JSON is valid.
ExitCode run_command(const Request& request, Interruption& interruption) {
  const auto status = std::make_shared<StatusLine>(request.progress);
  if (request.format == "json") status->expect_json();
  interruption.before_exit([weak = std::weak_ptr(status)] {
    if (const auto alive = weak.lock()) alive->end_json(true);
  });
  try {
    return dispatch(request, interruption, *status);
  } catch (...) {
    status->end_json(interruption.token().stop_requested());
    throw;
  }
}

ExitCode run(int count, const char* const* arguments) {
  Interruption interruption;
  try {
    const auto request = parse_command_line(count, arguments);
    return request ? run_command(*request, interruption) : ExitCode::success;
  } catch (const OutputClosed&) {
    return ExitCode::success;
  } catch (const lang::InputError& error) {
    write_error(error.what());
    return ExitCode::bad_input;
  } catch (const solver::Interrupted&) {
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
  return static_cast<int>(nimprove::cli::run(count, arguments));
}
