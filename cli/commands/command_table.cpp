// The one place that lists the commands.
#include "cli/commands/command.hpp"

namespace nimprove::cli {

// Each is defined in the file of its name.
std::unique_ptr<Command> seq_command();
std::unique_ptr<Command> plot_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> period_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> table_command();
std::unique_ptr<Command> prove_command();
std::unique_ptr<Command> discover_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> regress_command();

std::vector<CommandRow> command_table() {
  using enum Format;
  return {
      {"seq", "Print the values of a game's heaps", "seq 2,5,7 --to 43", {text, csv, json, bfile}, seq_command},
      {"plot",
       "Draw a game's values, or an expression over one or two parameters of a file",
       "plot 2,5,7 --to 219 --out game.svg\n  nimprove plot proofs/additive_sink.thm --of period --out periods.pdf",
       {text, json},
       plot_command},
      {"play",
       "Say who wins a sum of games, and how",
       "play squares:13 2,5,7:10^30 '{*1,{*1},*2}'",
       {text, json},
       play_command},
      {"period",
       "Find the least preperiod and period of a game",
       "period 2,4,7 --of outcome",
       {text, json},
       period_command},
      {"verify",
       "Decide a file's statements on a range of parameters",
       "verify proofs/additive.thm --range a=2..1000 --only partition",
       {text, json},
       verify_command},
      {"merge",
       "Join the stores of a sweep, and give its verdicts",
       "merge shard-*.db --out all.db",
       {text, json},
       merge_command},
      {"table",
       "Print expressions at each instance of a file's range",
       "table proofs/additive.thm --of 'period, preperiod' --range a=2..9",
       {csv, json, latex},
       table_command},
      {"prove",
       "Decide a file's statements for all parameters",
       "prove proofs/additive.thm --only nim_values --explain",
       {text, json},
       prove_command},
      {"discover",
       "Find and prove the nim sequences of a family of games",
       "discover '{2, 5, c}' --out two_five_c.thm",
       {text, json, latex},
       discover_command},
      {"export",
       "Write proofs that another program can check",
       "export proofs/additive.thm --to lean --out evidence --check",
       {text, json},
       export_command},
      {"regress",
       "Prove the theorems and verify the claims of every .thm file under some paths",
       "regress proofs",
       {text, json},
       regress_command},
  };
}

}  // namespace nimprove::cli
