// What `discover` found, for people, for a paper and for programs.
#pragma once

#include "verify/discover/discovery.hpp"

namespace nimprove::cli {

std::string discovery_text(const guess::Family& family, const discover::Discovery& found);
std::string discovery_latex(const guess::Family& family, const discover::Discovery& found);
std::string discovery_json(const guess::Family& family, const discover::Discovery& found);

}  // namespace nimprove::cli
