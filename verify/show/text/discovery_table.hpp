// What `discover` found, for a terminal, a notebook or a paper.
#pragma once

#include "verify/discover/discovery.hpp"

namespace nimprove::print {

struct DiscoveryTable {
  std::string title;
  std::vector<std::vector<std::string>> lines;             ///< The first has the headings.
  std::vector<std::pair<std::string, std::string>> names;  ///< Those that the lines use, with their meanings.
  std::string conclusion;
  std::vector<std::string> headline = {};  ///< Sentences with one formula for all rows.
};

DiscoveryTable discovery_table(const discover::Family& family, const discover::Discovery& discovery);
/// Rows of cells, in columns.
std::string aligned(const std::vector<std::vector<std::string>>& rows);
std::string discovery_text(const DiscoveryTable& table);
std::string discovery_latex(const discover::Family& family, const discover::Discovery& discovery);

}  // namespace nimprove::print
