// The least period and preperiod of a well-formed pattern.
//
// In 0 (0101)^inf, the length 4 of the tail is a period, so the least one divides it. The shift 1 changes the tail's
// first letter, and the shift 2 changes none, so that is the least period. One changed letter rules a shift out,
// however the letter was found, since a shift that is a period from some point on is one of the whole tail. The
// preperiod is guessed by reading backwards, and is 1: the period holds from there on, and fails just before.
#pragma once

#include "verify/engines/words/walk.hpp"

namespace nimprove::words {

Hinted<Polynomial> least_period(Reader& reader, const Pattern& pattern);

/// How many of the last letters of a word continue an item's block backwards. It leaves no conditions.
Polynomial guess_repeated_end(Reader& reader, const Word& word, const Item& block);

/// `period` is the least one.
Hinted<Polynomial> least_preperiod(Reader& reader, const Pattern& pattern, const Polynomial& period);

}  // namespace nimprove::words
