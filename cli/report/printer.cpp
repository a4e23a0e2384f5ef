#include "cli/report/printer.hpp"

#include "cli/report/progress.hpp"
#include "verify/system/checksum.hpp"

namespace nimprove::cli {

ExitCode Printer::run(const Job& job, sweep::Options& options, Console& console, Interruption& interruption,
                      const std::function<void(Printer&)>& work) {
  attach(options, console, interruption.token());
  const auto printer = std::make_shared<Printer>(job, options, console);
  const ReportOptions& wanted = job.report;
  for (const std::string& path : {wanted.junit, wanted.page}) {
    // In `--report *.thm`, the shell names a theorem file that was meant as an input.
    if (!wanted.force && (path.ends_with(".thm") || path.ends_with(".THM")))
      throw InputError(path, "this is the name of a theorem file", "name a file for the output");
    if (!path.empty()) printer->files_.check(path);
  }
  for (const std::string& input : job.inputs) {
    if (files::is_same_file(input, "/dev/stdout"))
      throw InputError(input, "standard output goes to this file too", "send it to another");
  }
  if (files::is_same_file(wanted.junit, wanted.page))
    throw InputError(wanted.page, "--junit and --report name the same file");
  interruption.before_exit([weak = std::weak_ptr(printer)] {
    if (const auto alive = weak.lock()) alive->finish(true);
  });

  try {
    work(*printer);
  } catch (const Interrupted&) {
    return printer->finish(true);
  }
  return printer->finish(false);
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
    update(section, [&](Section& own) { own.report.errors.push_back({file, error.what()}); });
  }
  update(section, [](Section& own) { own.closed = true; });
}

void Printer::heading(std::size_t section, const std::string& text) {
  update(section, [&](Section& own) { own.text += printable(text) + "\n"; });
}

void Printer::add(std::size_t section, Report::Entry entry, std::size_t name_width) {
  update(section, [&](Section& own) {
    own.text += print::result_text(*entry.theory, entry.result, name_width, print::TerminalColours::for_output());
    if (wanted_.explain) own.text += explanation_text(entry);
    own.report.entries.push_back(std::move(entry));
  });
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
  return report_.exit_code();
}

}  // namespace nimprove::cli
