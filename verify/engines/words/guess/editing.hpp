// Cuts and tidies words. Like all guessing, it takes every variable to be large, and needs no trust.
#pragma once

#include "verify/engines/words/reader.hpp"

namespace nimprove::guess {

using words::Item;
using words::Letters;
using words::Pattern;
using words::Polynomial;
using words::Reader;
using words::Word;

/// The number of whole copies of an item's block, of any number of them, that fit into a length.
Polynomial copies_within(Reader& reader, const Item& item, const Polynomial& length);

/// Keeps the first letters.
void cut(Reader& reader, Word& word, const Polynomial& length);

/// The letters from a position on.
Word suffix(Reader& reader, const Word& word, const Polynomial& position);
Pattern suffix(Reader& reader, const Pattern& pattern, const Polynomial& position);

/// Appends the letters of a word that has no free variable. Returns false if it is ill-formed, or they would pass
/// `most`.
bool spell(const Word& word, std::size_t most, Letters& letters);

/// A block that repeats for ever.
Item as_tail(const Word& block);

/// The same sequence, with a head and a tail of these lengths.
Pattern recut(const Pattern& pattern, const Polynomial& preperiod, const Polynomial& period, Budget& budget);

/// A run in place of a loop whose copies are all the same few letters.
Item flattened(const Item& item);

/// With no empty items, and with short neighbouring runs as one.
Word compacted(const Word& word);
Pattern compacted(const Pattern& pattern);

}  // namespace nimprove::guess
