// The end of a run as lines for a terminal, and the exit code that its results add up to.
#include <fmt/format.h>

#include <sstream>

#include "cli/report/report.hpp"
#include "verify/decide/explanation.hpp"

namespace nimprove::cli {

ExitCode Report::exit_code() const {
  if (interrupted) return ExitCode::interrupted;
  if (!errors.empty()) return ExitCode::bad_input;
  ExitCode code = check && !check->is_accepted() ? ExitCode::undecided : ExitCode::success;
  for (const Entry& entry : entries) {
    if (entry.result.is_as_declared()) continue;
    if (entry.result.is_decided()) return ExitCode::unexpected;
    code = ExitCode::undecided;
  }
  return code;
}

std::string explanation_text(const Report::Entry& entry) {
  std::string text = "  Read as:\n";
  std::istringstream reading(entry.theory->read_as(*entry.result.statement));
  for (std::string line; std::getline(reading, line);) text += "    " + printable(line) + "\n";
  for (const std::string& line : explain(*entry.theory, entry.result)) text += "  " + line + "\n";
  return text;
}

std::string failures_text(const Report& report) {
  std::string text;
  for (const auto& [theory, result, states_ranges] : report.entries) {
    if (result.is_as_declared()) continue;
    text += fmt::format("  {:7}  {}: {} {}\n", name_of(result.verdict), printable(theory->file),
                        keyword(result.statement->kind), result.statement->name);
  }
  for (const Report::Error& error : report.errors) text += fmt::format("  error    {}\n", printable(error.file));
  return text.empty() ? "" : "Not as declared:\n" + text;
}

std::string check_text(const LeanVerdict& check) {
  const std::string file = printable(check.file);
  if (check.is_accepted()) return fmt::format("Lean accepts {}, with the standard axioms only.\n", file);
  std::string text = fmt::format("The check of {} FAILED: {}\n", file, printable(check.objection));
  std::istringstream lines(check.output);
  for (std::string line; std::getline(lines, line);) text += "  " + printable(line) + "\n";
  return text;
}

std::string summary_text(const Report& report) {
  std::size_t declared = 0;
  std::size_t unexpected = 0;
  for (const Report::Entry& entry : report.entries) {
    if (entry.result.is_decided()) ++(entry.result.is_as_declared() ? declared : unexpected);
  }
  std::string text = fmt::format("{}: {} as declared", print::counted(report.entries.size(), "statement"), declared);
  if (unexpected > 0) text += fmt::format(", {} unexpected", unexpected);
  if (const std::size_t open = report.entries.size() - declared - unexpected; open > 0)
    text += fmt::format(", {} undecided", open);
  if (!report.errors.empty()) text += "; " + print::counted(report.errors.size(), "error");
  return text + (report.interrupted ? "; interrupted before the rest\n" : "\n");
}

}  // namespace nimprove::cli
