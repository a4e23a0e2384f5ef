#include <csignal>
#include <new>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "solver/limits.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::cli {
namespace {

ExitCode dispatch(const Request& request, Interruption& interruption) {
  if (request.command == "seq") return run_seq(request, interruption);
  if (request.command == "period") return run_period(request, interruption);
  if (request.command == "play") return run_play(request, interruption);
  if (request.command == "plot") return run_plot(request, interruption);
  if (request.command == "discover") return run_discover(request, interruption);
  if (request.command == "table") return run_table(request, interruption);
  if (request.command == "regress") return run_regress(request, interruption);
  return run_statements(request, interruption);
}

ExitCode run(int count, const char* const* arguments) {
  Interruption interruption;
  try {
    const auto request = parse_command_line(count, arguments);
    return request ? dispatch(*request, interruption) : ExitCode::success;
  } catch (const OutputClosed&) {
    return ExitCode::success;
  } catch (const lang::InputError& error) {
    write_error(error.what());
    return ExitCode::bad_input;
  } catch (const solver::Interrupted&) {
    write_error("nimprove: interrupted");
    return ExitCode::interrupted;
  } catch (const std::bad_alloc&) {
    write_error("nimprove: out of memory; see --memory");
  } catch (const std::exception& limit) {
    write_error(std::string("nimprove: ") + limit.what());
  }
  return ExitCode::undecided;
}

}  // namespace
}  // namespace nimprove::cli

int main(int count, char** arguments) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is seen as a failed write.
  return static_cast<int>(nimprove::cli::run(count, arguments));
}
