// Says what a list without titles means: a word, the rows of a b-file, pairs, or simply one term after another.
#pragma once

#include "verify/terms/list.hpp"
#include "verify/terms/sequence.hpp"

namespace nimprove::terms {

/// Throws InputError.
Readings readings_of(const List& list, Quantity wanted, bool has_caption);

}  // namespace nimprove::terms
