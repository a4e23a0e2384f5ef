// The commands. Each may throw InputError, solver::LimitReached, solver::Interrupted or OutputClosed.
#pragma once

#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/request.hpp"

namespace nimprove::cli {

ExitCode run_seq(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_period(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_play(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_plot(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_discover(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_table(const Request& request, Interruption& interruption, StatusLine& status);
/// `verify`, `prove`, `export` and `merge`.
ExitCode run_statements(const Request& request, Interruption& interruption, StatusLine& status);
ExitCode run_regress(const Request& request, Interruption& interruption, StatusLine& status);

}  // namespace nimprove::cli
