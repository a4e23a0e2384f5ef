// What `discover` found, as JSON of format 1.
#pragma once

#include "verify/discover/discovery.hpp"

namespace nimprove::cli {

std::string discovery_json(const discover::Family& family, const discover::Discovery& discovery);

}  // namespace nimprove::cli
