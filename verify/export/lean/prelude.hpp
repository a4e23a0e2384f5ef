// The fixed parts of every Lean file, which the build takes from the folder prelude/.
#pragma once

#include <string_view>

namespace nimprove::lean::prelude {

std::string_view vocabulary();
std::string_view lemmas();
std::string_view checker();
std::string_view words();

}  // namespace nimprove::lean::prelude
