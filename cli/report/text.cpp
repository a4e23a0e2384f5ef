// The results as lines for a terminal, and the exit code that they add up to.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "cli/report/report.hpp"
#include "verify/decide/advice.hpp"
#include "verify/decide/explanation.hpp"
#include "verify/exact/values.hpp"

namespace nimprove::cli {
namespace {

using decide::Verdict;

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Two rows, heaps over values, with the failing heap in brackets. Long heaps show their last digits only.
std::string nearby_text(const decide::NearbyValues& nearby, const TerminalColours& colours) {
  std::string heaps = "    x   ";
  std::string values = "    g(x)";
  for (std::size_t i = 0; i < nearby.values.size(); ++i) {
    const lang::Number x = nearby.first + i;
    std::string heap = x.str();
    std::string value = nearby.values[i].str();
    if (heap.size() > 5) heap = ".." + heap.substr(heap.size() - 2);
    if (x == nearby.marked) {
      heap = fmt::format("[{}]", heap);
      value = fmt::format("[{}]", value);
    }
    const std::size_t width = std::max(heap.size(), value.size()) + 1;
    heaps += fmt::format("{:>{}}", heap, width);
    values += colours.value(nearby.values[i].natural().value_or(0), fmt::format("{:>{}}", value, width));
  }
  return heaps + "\n" + values + "\n";
}

std::string counterexample_text(const lang::Theory& theory, const decide::Result& result,
                                const TerminalColours& colours) {
  const decide::Counterexample& counterexample = *result.counterexample;
  const std::string heading = counterexample_heading(theory, counterexample);
  std::string text = heading.empty() ? "" : "  " + heading + "\n";
  for (const std::string& line : counterexample.failure.details) text += "    " + line + "\n";
  return result.nearby ? text + nearby_text(*result.nearby, colours) : text;
}

}  // namespace

std::string instances_text(const decide::Result& result) {
  if (!result.counts.instances) return "";
  return ", " + counted(*result.counts.instances, "instance") +
         (result.counts.relevant ? fmt::format(", {} relevant", *result.counts.relevant) : "");
}

TerminalColours::Tone tone_of(const decide::Result& result) {
  return result.is_as_declared() ? TerminalColours::Tone::good
         : result.is_decided()   ? TerminalColours::Tone::bad
                                 : TerminalColours::Tone::open;
}

std::string counterexample_heading(const lang::Theory& theory, const decide::Counterexample& counterexample) {
  std::string point = exact::describe(theory, counterexample.instance);
  for (const auto& [name, value] : counterexample.failure.at)
    point += fmt::format("{}{} = {}", point.empty() ? "" : ", ", name, value.str());
  if (point.empty()) return point;
  return (counterexample.failure.least ? "least counterexample: " : "counterexample (perhaps not the least): ") + point;
}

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

std::string result_text(const Report::Entry& entry, std::size_t name_width, const TerminalColours& colours) {
  const decide::Result& result = entry.result;
  std::string remark;
  if (result.is_decided() && !result.is_as_declared()) {
    remark = fmt::format("  UNEXPECTED: it is declared as '{}'", keyword(result.statement->kind));
  } else if (result.verdict == Verdict::refuted) {
    remark = "  as declared";
  }
  if (result.counts.shard) remark += "  on shard " + result.counts.shard->str() + " only";
  std::string text = fmt::format(
      "{}  {:{}}  ({}{}, {:.2f} s){}\n", colours.verdict(tone_of(result), fmt::format("{:7}", name_of(result.verdict))),
      result.statement->name, name_width, name_of(result.by), instances_text(result), result.seconds, remark);
  if (!result.reason.empty()) text += "  " + lang::printable(result.reason) + "\n";
  if (const auto advice = advice_on(*entry.theory, result)) {
    if (!advice->tried.empty()) text += fmt::format("  tried: {}\n", fmt::join(advice->tried, "; "));
    text += fmt::format("  what might work: {}\n", fmt::join(advice->might_work, "; "));
  }
  return result.counterexample ? text + counterexample_text(*entry.theory, result, colours) : text;
}

std::string explanation_text(const Report::Entry& entry) {
  std::string text;
  for (const std::string& line : explain(*entry.theory, entry.result)) text += "  " + line + "\n";
  return text;
}

std::string failures_text(const Report& report) {
  std::string text;
  for (const auto& [theory, result, states_ranges] : report.entries) {
    if (result.is_as_declared()) continue;
    text += fmt::format("  {:7}  {}: {} {}\n", name_of(result.verdict), lang::printable(theory->file),
                        keyword(result.statement->kind), result.statement->name);
  }
  for (const Report::Error& error : report.errors) text += fmt::format("  error    {}\n", lang::printable(error.file));
  return text.empty() ? "" : "Not as declared:\n" + text;
}

std::string check_text(const LeanVerdict& check) {
  const std::string file = lang::printable(check.file);
  if (check.is_accepted()) return fmt::format("Lean accepts {}, with the standard axioms only.\n", file);
  std::string text = fmt::format("The check of {} FAILED: {}\n", file, lang::printable(check.objection));
  std::istringstream lines(check.output);
  for (std::string line; std::getline(lines, line);) text += "  " + lang::printable(line) + "\n";
  return text;
}

std::string summary_text(const Report& report) {
  std::size_t declared = 0;
  std::size_t unexpected = 0;
  for (const Report::Entry& entry : report.entries) {
    if (entry.result.is_decided()) ++(entry.result.is_as_declared() ? declared : unexpected);
  }
  std::string text = fmt::format("{}: {} as declared", counted(report.entries.size(), "statement"), declared);
  if (unexpected > 0) text += fmt::format(", {} unexpected", unexpected);
  if (const std::size_t open = report.entries.size() - declared - unexpected; open > 0)
    text += fmt::format(", {} undecided", open);
  if (!report.errors.empty()) text += "; " + counted(report.errors.size(), "error");
  return text + (report.interrupted ? "; interrupted before the rest\n" : "\n");
}

}  // namespace nimprove::cli
