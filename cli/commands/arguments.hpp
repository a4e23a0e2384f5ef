// Turns the text of a flag into its value. Each function throws InputError, which names the flag.
#pragma once

#include <chrono>

#include "verify/engines/exact/no_value.hpp"
#include "verify/queries/written_number.hpp"
#include "verify/sweep/store/coverage.hpp"

namespace nimprove::cli {

using queries::integer_from;

/// A limit. One beyond any machine is the same as the largest that we can hold.
std::uint64_t limit_from(const std::string& flag, const std::string& text,
                         std::uint64_t most = solver::heap_ceiling - 1);
std::uint64_t bytes_from(const std::string& text);
std::chrono::duration<double> seconds_from(const std::string& text);
store::Shard shard_from(const std::string& text);

}  // namespace nimprove::cli
