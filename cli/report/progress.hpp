// Says on the console how far a sweep has come, and lets Ctrl-C stop it.
#pragma once

#include "cli/io/console.hpp"
#include "verify/sweep/options.hpp"

namespace nimprove::cli {

void attach(sweep::Options& options, Console& console, const std::stop_token& stop);

}  // namespace nimprove::cli
