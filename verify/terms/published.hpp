// Reads the terms of a published sequence. A file is JSON if it starts like an object, and a table if it has titles.
// Anything else is a list.
#pragma once

#include "verify/terms/sequence.hpp"

namespace nimprove::terms {

inline constexpr std::size_t max_published_bytes = std::size_t{64} << 20;

/// The source must outlive the result. Throws InputError unless it has terms and nothing else.
Readings read_published(const Source& source, Quantity wanted);

}  // namespace nimprove::terms
