// Results of statements, for people and for programs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/request.hpp"
#include "verify/run/result.hpp"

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

std::string_view name_of(run::Verdict verdict);
std::string_view name_of(run::Engine engine);

/// One or more lines. Names are padded to `name_width`.
std::string result_text(const Report::Entry& entry, std::size_t name_width);
/// One line for each statement that did not come out as declared, and for each file with an error.
std::string failures_text(const Report& report);
std::string summary_text(const Report& report);
std::string report_json(const Report& report);
std::string report_junit(const Report& report);

}  // namespace nimprove::cli
