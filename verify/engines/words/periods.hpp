// The least period and preperiod of a well-formed pattern.
#pragma once

#include "verify/engines/words/walk.hpp"

namespace nimprove::words {

Polynomial least_period(Reader& reader, const Pattern& pattern);

/// How many of the last letters of a word continue an item's block backwards. It leaves no conditions.
Polynomial guess_repeated_end(Reader& reader, const Word& word, const Item& block);

/// `period` is the least one.
Polynomial least_preperiod(Reader& reader, const Pattern& pattern, const Polynomial& period);

}  // namespace nimprove::words
