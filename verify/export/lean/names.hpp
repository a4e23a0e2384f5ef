// The names of a theorem file, as Lean can take them.
#pragma once

#include <string>
#include <string_view>

namespace nimprove::lean {

/// Whether Lean or the prelude may have a use of their own for this name.
bool is_reserved(std::string_view name);
/// The name as it was written if Lean reads that, or else in ASCII.
std::string spelling(std::string_view written, const std::string& ascii);
/// For a theorem: its own name, in a namespace if that is taken at the top.
std::string theorem_name(const std::string& name);
/// "h₁" for the first.
std::string hypothesis_name(std::size_t position);
/// Users' text for a comment of one line, which nothing in it can end.
std::string comment(std::string_view text);

}  // namespace nimprove::lean
