// Each file that we write holds a checksum of the rest of it, in a comment of its format:
//
//   -- Checksum 3cbe14f6. If this file is edited, nimprove replaces it only with --force.
//
// If that still fits, the file is our own and unchanged, so to replace it loses nobody's work.
#pragma once

#include <string>
#include <string_view>

namespace nimprove::files {

/// `xml` is also for SVG and HTML.
enum class Syntax { xml, png, pdf, theorems, lean, smt2, markdown };

/// These words stand near the start or the end of each file that has a checksum.
inline constexpr std::string_view checksum_notice = ". If this file is edited, nimprove replaces it only ";

/// In a text it is the second line. A PNG or a PDF must be whole.
std::string with_checksum(Syntax syntax, std::string bytes);

/// In any syntax. Line ends and a byte-order mark are no edits of a text: git and editors change them unasked.
bool checksum_fits(std::string_view bytes);

}  // namespace nimprove::files
