// Writes what has been found about a family as an ordinary theorem file, so that it is checked like any other.
#pragma once

#include "verify/discover/findings.hpp"

namespace nimprove::discover {

/// How the first line begins.
inline constexpr std::string_view file_mark = "# Written by nimprove discover for the moves ";

/// The name of the theorem that the regions cover every instance. It is stated only if all rows have solutions.
inline constexpr std::string_view covering_name = "every_instance";

/// That of the theorem with the summary.
inline constexpr std::string_view summary_name = "all_periods";

/// The names of the statements about the row at this position.
std::vector<std::string> statements_of(const Family& family, const Row& row, std::size_t position);

std::string theorem_file(const Family& family, const Findings& found);

// Files that put one question to the prover, as their first statement.

/// It asks for a sum of the parameters, the quotient and the remainder, the preperiod and the period. The left side of
/// its second statement is the sequence.
std::string survey_file(const Family& family, const std::optional<Division>& division);
/// That a row for a region is right.
std::string row_file(const Family& family, const std::optional<Division>& division, const Row& row);
/// That a region lies within others.
std::string cover_file(const Family& family, const std::optional<Division>& division, const Region& region,
                       std::span<const Region> others);

}  // namespace nimprove::discover
