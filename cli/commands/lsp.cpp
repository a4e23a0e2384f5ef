// `lsp` serves an editor.
#include "cli/commands/statement_command.hpp"
#include "cli/editor/server.hpp"

namespace nimprove::cli {
namespace {

class Lsp final : public StatementCommand {
 public:
  Lsp()
      : StatementCommand({"lsp",
                          "Show errors and verdicts in an editor, as its language server",
                          "lsp --timeout 30",
                          {Format::text}}) {
    declare_proof_limits();
    toggle("--stdio", is_on_stdio_, "Talk on standard input and output, as it always does; some editors pass this");
  }

  ExitCode run() override {
    options_.on_progress = nullptr;
    return editor::serve(options_);
  }

 private:
  bool is_on_stdio_ = true;
};

}  // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<Lsp>(); }

}  // namespace nimprove::cli
