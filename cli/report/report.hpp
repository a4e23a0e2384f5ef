// The results that a run has so far, and the forms in which they are shown: text, JSON, JUnit XML and HTML.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/io/exit_code.hpp"
#include "cli/io/lean_check.hpp"
#include "verify/show/text/result_text.hpp"
#include "verify/sweep/options.hpp"

namespace nimprove::cli {

/// All that a run has come to so far.
struct Report {
  struct Entry {
    std::shared_ptr<const lang::Theory> theory;
    decide::Result result;
    bool states_ranges = false;  ///< They are not the ones that the user gave, but come from stores.
  };
  struct Error {
    std::string file;
    std::string message;
  };
  std::vector<Entry> entries;
  std::vector<Error> errors;
  std::optional<LeanVerdict> check;
  bool interrupted = false;

  [[nodiscard]] ExitCode exit_code() const;
};

/// One line for each statement that did not come out as declared, and for each file with an error.
std::string failures_text(const Report& report);
std::string summary_text(const Report& report);
std::string check_text(const LeanVerdict& check);
/// The outline of its proof, indented.
std::string explanation_text(const Report::Entry& entry);

std::string report_json(const Report& report, bool explain);
std::string report_junit(const Report& report);
/// One page that needs no other file. Its pictures take some computing, and are left out after a request to stop.
std::string report_html(const Report& report, const sweep::Options& options);

}  // namespace nimprove::cli
