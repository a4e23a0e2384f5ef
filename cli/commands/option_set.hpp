// Reads a position written as its options, such as {*1, {*1}, *2}.
#pragma once

#include <string>

#include "verify/queries/play.hpp"

namespace nimprove::cli {

/// `*n` is a heap of Nim, `*` is `*1`, and `0` is `{}`. A repeated option counts once. Throws InputError.
queries::OptionSet read_option_set(const std::string& text);

}  // namespace nimprove::cli
