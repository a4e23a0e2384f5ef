// How far a sweep has come, as one line.
#pragma once

#include <string>

#include "verify/sweep/options.hpp"

namespace nimprove::print {

std::string progress_text(const sweep::Progress& progress);

}  // namespace nimprove::print
