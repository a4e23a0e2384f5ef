// Writes the guesses about a family as an ordinary theorem file, so that they are checked like any other statements.
#pragma once

#include <set>

#include "verify/discover/notation.hpp"

namespace nimprove::discover {

/// How the first line begins.
inline constexpr std::string_view file_mark = "# Written by nimprove discover for the moves ";

/// The names of the statements about one class.
std::string sequence_name(const Family& family, const Class& values);
std::string periods_name(const Family& family, const Class& values);
std::string small_case_name(const Family& family, Integer value);

/// The greatest value of the parameter in the file's range.
Integer range_end(const Family& family, const FamilyGuess& guessed);

/// What has a word is stated as a `theorem`, unless its name is among the `unproved`; all else is a `claim`.
std::string theorem_file(const Family& family, const FamilyGuess& guessed, const std::set<std::string>& unproved);

}  // namespace nimprove::discover
