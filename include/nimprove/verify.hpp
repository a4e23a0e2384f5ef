// Decides the statements of a theorem file. Link with nimprove::verify.
//
// Bad input throws std::runtime_error, whose message names the place and the cause.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nimprove {

struct Settings {
  std::string file = "input.thm";   ///< The name that messages give the text.
  std::vector<std::string> ranges;  ///< Such as "a=2..1000". Each replaces the file's range of that parameter.
  double timeout = 120;             ///< As `--timeout`, which is taken as not given at 120.
  unsigned jobs = 0;                ///< Threads; 0 for all cores.
};

struct StatementResult {
  std::string name;
  std::string verdict;       ///< "proved", "holds", "refuted", "unknown" or "vacuous".
  bool as_declared = false;  ///< A theorem or claim is true, or a `refuted` is false.
  std::string reason;        ///< For "unknown" and "vacuous".
  /// The parameters and then the variables, each with its name and its value in decimal.
  std::vector<std::pair<std::string, std::string>> counterexample;
  bool least = false;  ///< No counterexample precedes this one.
};

/// Decides each statement on the range, in the file's order.
std::vector<StatementResult> verify(std::string_view text, const Settings& settings = {});

/// Decides each statement for all parameters.
std::vector<StatementResult> prove(std::string_view text, const Settings& settings = {});

}  // namespace nimprove
