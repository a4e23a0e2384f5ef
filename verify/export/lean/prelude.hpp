// The fixed parts of a Lean file, which the build takes from the folder prelude/.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nimprove::lean {

/// One for each file, after those that it uses.
std::span<const std::string_view> prelude_parts();

/// The parts that the rest of a file needs.
std::string prelude_for(std::string_view rest);

}  // namespace nimprove::lean
