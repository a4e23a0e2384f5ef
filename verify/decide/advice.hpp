// What a user can do about a statement that was not decided.
#pragma once

#include "verify/decide/result.hpp"

namespace nimprove::decide {

/// Stands among the attempts of a statement that is proved, but not exported.
inline constexpr std::string_view the_export = "the export";

struct Advice {
  /// Where the work stopped, for each method that has a part in the verdict's reason.
  std::vector<Result::Attempt> stops;
  std::vector<std::string> might_work;  ///< Commands to type, or changes to the statement.
};

/// Empty unless the statement is `unknown`.
std::optional<Advice> advice_on(const lang::Theory& theory, const Result& result);

}  // namespace nimprove::decide
