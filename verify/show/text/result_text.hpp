// The verdict on one statement as lines of text.
#pragma once

#include "verify/decide/result.hpp"
#include "verify/show/text/colours.hpp"

namespace nimprove::print {

/// "1 instance", "2 instances".
std::string counted(std::uint64_t count, std::string_view noun);

TerminalColours::Tone tone_of(const decide::Result& result);
/// ", 100 instances, 50 relevant". Empty if they were not counted.
std::string instances_text(const decide::Result& result);
/// "least counterexample: a = 2, x = 7". Empty if there is no parameter and no variable.
std::string counterexample_heading(const lang::Theory& theory, const decide::Counterexample& counterexample);

/// One or more lines. Names are padded to `name_width`.
std::string result_text(const lang::Theory& theory, const decide::Result& result, std::size_t name_width,
                        const TerminalColours& colours = {});
/// The width to which the names of these statements are padded.
std::size_t name_width(const lang::Theory& theory, const std::vector<std::size_t>& statements);

}  // namespace nimprove::print
