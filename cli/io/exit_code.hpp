// What the program's exit code says. docs/commands.md gives their ranking.
#pragma once

namespace nimprove::cli {

enum class ExitCode { success = 0, unexpected = 1, bad_input = 2, undecided = 3, interrupted = 130 };

}  // namespace nimprove::cli
