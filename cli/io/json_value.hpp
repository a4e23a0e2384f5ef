// Single values as our JSON has them. Long output is put together from these, so that it can be streamed.
#pragma once

#include <string>

#include "verify/engines/exact/values.hpp"

namespace nimprove::cli {

/// Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// A number is a string if it is a fraction or needs more than 63 bits. A set is a list.
std::string json_value(const exact::Value& value);

}  // namespace nimprove::cli
