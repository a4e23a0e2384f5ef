// The inner loop of a grid's values: the first number that is in none of a few sets.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimprove::solver::grid {

/// So many words of a set are read at once. They are a line of the cache.
inline constexpr std::size_t block_words = 8;

/// There is a set, and a number that they all lack. The blocks before `block` are known to be full.
using FirstInNone = std::uint64_t (*)(const std::uint64_t* const* sets, std::size_t count, std::size_t block);

/// For this processor. To choose at each call would cost a tenth of the time.
FirstInNone first_in_none();

}  // namespace nimprove::solver::grid
