// Results of statements, for people and for programs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/picture/colours.hpp"
#include "cli/request.hpp"
#include "verify/run/options.hpp"

namespace nimprove::cli {

/// All that a run has come to so far.
struct Report {
  struct Entry {
    std::shared_ptr<const lang::Theory> theory;
    run::Result result;
  };
  struct Error {
    std::string file;
    std::string message;
  };
  std::vector<Entry> entries;
  std::vector<Error> errors;
  bool interrupted = false;

  [[nodiscard]] ExitCode exit_code() const;
};

Ink::Tone tone_of(const run::Result& result);
/// ", 100 instances, 50 relevant". Empty if they were not counted.
std::string instances_text(const run::Result& result);
/// "least counterexample: a = 2, x = 7". Empty if there is no parameter and no variable.
std::string counterexample_heading(const lang::Theory& theory, const run::Counterexample& counterexample);

/// One or more lines. Names are padded to `name_width`.
std::string result_text(const Report::Entry& entry, std::size_t name_width, const Ink& ink = {});
/// One line for each statement that did not come out as declared, and for each file with an error.
std::string failures_text(const Report& report);
std::string summary_text(const Report& report);
std::string report_json(const Report& report);
std::string report_junit(const Report& report);
/// One page that needs no other file. Its pictures take some computing, and are left out after a request to stop.
std::string report_html(const Report& report, const run::Options& options);

}  // namespace nimprove::cli
