// "Did you mean ...?"
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nimprove {

/// "did you mean 'x'?" for the candidate nearest to `name`, or "" if none is near.
std::string suggest(std::string_view name, std::span<const std::string> candidates);

}  // namespace nimprove
