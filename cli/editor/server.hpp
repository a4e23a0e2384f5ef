// The language server protocol, on standard input and output.
#pragma once

#include "cli/io/console.hpp"
#include "verify/decide/options.hpp"

namespace nimprove::editor {

/// Until the editor says `exit`, or closes the input. As the protocol asks, the code is 1 unless it has said
/// `shutdown`.
cli::ExitCode serve(const decide::Options& options);

}  // namespace nimprove::editor
