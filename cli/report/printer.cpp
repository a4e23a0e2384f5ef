// The results as lines for a terminal, and the exit code that they add up to.
#include <fmt/format.h>

#include <sstream>

#include "cli/report/report.hpp"

namespace nimprove::cli {
namespace {

ExitCode exit_code_of(const Report& report) {
  const auto& [entries, errors, check, interrupted] = report;
  if (interrupted) return ExitCode::interrupted;
  if (!errors.empty()) return ExitCode::bad_input;
  ExitCode code = check && !check->is_accepted() ? ExitCode::undecided : ExitCode::success;
  for (const Report::Entry& entry : entries) {
    if (entry.result.is_as_declared()) continue;
    if (entry.result.is_decided()) return ExitCode::unexpected;
    code = ExitCode::undecided;
  }
  return code;
}

/// The outline of its proof, indented.
std::string explanation_text(const Report::Entry& entry) {
  std::string text = "  Read as:\n";
  std::istringstream reading(entry.theory->read_as(*entry.result.statement));
  for (std::string line; std::getline(reading, line);) text += "    " + printable(line) + "\n";
  for (const std::string& line : lines_of(*entry.outline)) text += (line.empty() ? "" : "  ") + line + "\n";
  return text;
}

/// One line for each statement that did not come out as declared, and for each file with an error.
std::string failures_text(const Report& report) {
  std::string text;
  for (const auto& [theory, result, states_ranges, outline] : report.entries) {
    if (result.is_as_declared()) continue;
    text += fmt::format("  {:7}  {}: {} {}\n", name_of(result.verdict), printable(theory->file),
                        keyword(result.statement->kind), result.statement->name);
  }
  for (std::set<std::string> files; const Report::Error& error : report.errors) {
    if (files.insert(error.file).second) text += fmt::format("  error    {}\n", printable(error.file));
  }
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

}  // namespace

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

void Printer::update(std::size_t section, const std::function<void(Section&)>& change) {
  const std::scoped_lock lock(mutex_);
  if (finished_) return;
  sections_.resize(std::max(sections_.size(), section + 1));
  change(sections_[section]);
  flush(false);
}

void Printer::fill(std::size_t section, const std::string& file, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    for (const Diagnostic& each : error.diagnostics()) add_error(section, {file, each.text("error"), each.location});
  }
  update(section, [](Section& own) { own.closed = true; });
}

void Printer::add_error(std::size_t section, const Report::Error& error) {
  update(section, [&](Section& own) { own.report.errors.push_back(error); });
}

void Printer::heading(std::size_t section, const std::string& text) {
  update(section, [&](Section& own) { own.text += printable(text) + "\n"; });
}

void Printer::add(std::size_t section, Report::Entry entry, std::size_t name_width) {
  if (wanted_.explain || !wanted_.page.empty())
    entry.outline = outline::outline_of(*entry.theory, entry.result, &options_);
  update(section, [&](Section& own) {
    own.text += print::result_text(*entry.theory, entry.result, name_width, print::TerminalColours::for_output());
    if (wanted_.explain) own.text += explanation_text(entry);
    own.report.entries.push_back(std::move(entry));
  });
}

void Printer::add_each(std::size_t section, const std::shared_ptr<const lang::Theory>& theory,
                       const std::vector<std::size_t>& chosen,
                       const std::function<decide::Result(std::size_t)>& decide) {
  const std::size_t width = print::name_width(*theory, chosen);
  for (const std::size_t statement : chosen) add(section, {theory, decide(statement)}, width);
}

void Printer::add(LeanVerdict check) {
  const std::scoped_lock lock(mutex_);
  report_.check = std::move(check);
}

void Printer::flush(bool all) {
  for (; current_ < sections_.size(); ++current_) {
    Section& section = sections_[current_];
    if (format_ != Format::json) print(std::exchange(section.text, {}));
    Report ready = std::exchange(section.report, {});
    for (const Report::Error& error : ready.errors) console_.write_error(error.message);
    std::ranges::move(ready.entries, std::back_inserter(report_.entries));
    std::ranges::move(ready.errors, std::back_inserter(report_.errors));
    if (!section.closed && !all) break;
  }
}

/// The exit code is a verdict too, so the run goes on even if nobody reads.
void Printer::print(const std::string& text) {
  try {
    if (!unread_) console_.write_out(text);
  } catch (const OutputClosed&) {
    unread_ = true;
  } catch (const InputError&) {
    unread_ = true;  // So that it is reported once.
    throw;
  }
}

ExitCode Printer::finish(bool interrupted) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(finished_, true)) return ExitCode::interrupted;
  flush(true);
  report_.interrupted = interrupted;
  if (format_ == Format::json) {
    print(report_json(report_, wanted_.explain));
  } else if (!report_.entries.empty() || interrupted || wanted_.lists_failures) {
    print((wanted_.lists_failures ? failures_text(report_) : "") + summary_text(report_));
    if (report_.check) print(check_text(*report_.check));
  }
  if (!wanted_.junit.empty()) files_.write(wanted_.junit, with_checksum(files::Syntax::xml, report_junit(report_)));
  if (!wanted_.page.empty())
    files_.write(wanted_.page, with_checksum(files::Syntax::xml, report_html(report_, options_)));
  return exit_code_of(report_);
}

}  // namespace nimprove::cli
