// Escapes users' text for XML, CSV and LaTeX, so that it stays text in the files that we write.
#pragma once

#include <string>
#include <string_view>

namespace nimprove::print {

/// For the content or a quoted attribute of XML, SVG or HTML. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view text);

/// One field, quoted if it has to be. A spreadsheet will not take it for a formula.
std::string csv_text(std::string_view text);

/// For running text in LaTeX, with no package. Greek letters and the symbols of theorem files are kept.
std::string latex_text(std::string_view text);

}  // namespace nimprove::print
