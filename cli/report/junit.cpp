// The results as JUnit XML, which CI services show. Each file is a suite and each statement a case. Only a statement
// that came out as declared passes.
#include <fmt/format.h>

#include <algorithm>

#include "cli/report/report.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::cli {
namespace {

struct Suite {
  std::string name;
  std::string cases = {};
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;

  void add_case(std::string_view title, double time, const std::string& content) {
    ++tests;
    seconds += time;
    cases += fmt::format(R"(    <testcase classname="{0}" file="{0}" name="{1}" time="{2:.3f}">{3}</testcase>)"
                         "\n",
                         print::xml_text(name), print::xml_text(title), time, content);
  }
  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", print::xml_text(name), tests,
                       failures, errors, seconds);
  }
};

}  // namespace

std::string report_junit(const Report& report) {
  std::vector<Suite> suites;
  const auto suite_of = [&](const std::string& file) -> Suite& {
    const auto found = std::ranges::find(suites, file, &Suite::name);
    return found != suites.end() ? *found : suites.emplace_back(Suite{file});
  };
  for (const Report::Entry& entry : report.entries) {
    const decide::Result& result = entry.result;
    const std::string text = print::xml_text(print::result_text(*entry.theory, entry.result, 0));
    Suite& suite = suite_of(entry.theory->file);
    suite.failures += result.is_as_declared() ? 0U : 1U;
    suite.add_case(result.statement->name, result.seconds,
                   result.is_as_declared()
                       ? fmt::format("<system-out>{}</system-out>", text)
                       : fmt::format(R"(<failure type="{0}" message="{0}, but declared as '{1}'">{2}</failure>)",
                                     name_of(result.verdict), keyword(result.statement->kind), text));
  }
  std::vector<Report::Error> errors = report.errors;
  if (report.interrupted) errors.push_back({"nimprove", "interrupted before all statements were decided"});
  for (const auto& [file, message, location] : errors) {
    Suite& suite = suite_of(file);
    ++suite.errors;
    suite.add_case("(file)", 0,
                   fmt::format(R"(<error message="{}">{}</error>)",
                               print::xml_text(message.substr(0, message.find('\n'))), print::xml_text(message)));
  }
  Suite all{"nimprove"};
  for (const Suite& suite : suites) {
    all.cases += fmt::format("  <testsuite {}>\n{}  </testsuite>\n", suite.attributes(), suite.cases);
    all.tests += suite.tests;
    all.failures += suite.failures;
    all.errors += suite.errors;
    all.seconds += suite.seconds;
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{}</testsuites>\n", all.attributes(),
                     all.cases);
}

}  // namespace nimprove::cli
