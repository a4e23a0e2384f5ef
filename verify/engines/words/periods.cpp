#include "verify/engines/words/periods.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

Word reversed(const Word& word);

/// It serves only to guess a preperiod.
Item reversed(const Item& item) {
  if (item.is_run()) return Item({item.letters().rbegin(), item.letters().rend()}, item.count(), item.lift());
  const Word body = item.copy(item.count() - 1 - Polynomial::of(item.variable()));
  return {reversed(body), item.variable(), item.count()};
}

Word reversed(const Word& word) {
  Word backwards;
  for (auto item = word.items().rbegin(); item != word.items().rend(); ++item) backwards.append(reversed(*item));
  return backwards;
}

bool differ(Reader& reader, const Pattern& pattern, const Polynomial& position, const Polynomial& shift) {
  const Polynomial letter = reader.letter(pattern, position);
  return !reader.conditions.equal(letter, reader.letter(pattern, position + shift));
}

}  // namespace

// A shift that is a period from some point on is one of the whole tail. So one letter of the tail that a shift changes
// rules that shift out, however the letter was found.
Polynomial least_period(Reader& reader, const Pattern& pattern) {
  const Polynomial& start = pattern.head.length();
  const Polynomial length = pattern.tail.unit();
  const auto first_change = [&](const Polynomial& shift) {
    return first_difference(reader, pattern, start, pattern, start + shift, length);
  };
  const auto is_ruled_out = [&](const Polynomial& shift, const std::optional<Polynomial>&, Tracks& tracks) {
    std::optional<Polynomial> change;
    reader.conditions.tentatively([&] {
      reader.read(pattern, start + shift, &tracks);
      change = first_change(shift);
    });
    if (change) reader.conditions.require(*change);
    return Cell::single(change && differ(reader, pattern, start + *change, shift));
  };
  const std::optional<Polynomial> shorter = walk(reader, 1, length, is_ruled_out).failure;
  if (shorter && first_change(*shorter)) throw GivesUp("the least period was not found");
  return shorter.value_or(length);
}

Polynomial guess_repeated_end(Reader& reader, const Word& word, const Item& block) {
  std::optional<Polynomial> length;
  reader.conditions.tentatively([&] {
    length = first_difference(reader, reversed(word), 0, Pattern{{}, reversed(block.with_count(1))}, 0, word.length());
  });
  return length.value_or(word.length());
}

Polynomial least_preperiod(Reader& reader, const Pattern& pattern, const Polynomial& period) {
  const Polynomial& start = pattern.head.length();
  Polynomial from = start - guess_repeated_end(reader, pattern.head, pattern.tail);
  reader.conditions.require(from);
  reader.conditions.require(start - from);
  if (first_difference(reader, pattern, from, pattern, from + period, start - from) ||
      (!from.is_zero() && (reader.conditions.less(from, 1) || !differ(reader, pattern, from - 1, period))))
    throw GivesUp("the least preperiod was not found");
  return from;
}

}  // namespace nimprove::words
