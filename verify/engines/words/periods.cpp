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

/// How many numbers from `first` on do not divide `multiple`, up to what Lean's kernel tests at once.
int without_divisors(const Number& first, const Number& multiple) {
  constexpr int most = 500;
  int count = 0;
  while (count < most && mod(multiple, first + count) != 0) ++count;
  return count;
}

/// Passes if the shift changes a letter of the tail. The hint gives that position.
CellResult changes_tail(Reader& reader, const Pattern& pattern, const Polynomial& shift, Tracks* tracks) {
  const Polynomial& start = pattern.head.length();
  std::optional<Polynomial> change;
  reader.conditions.tentatively([&] {
    reader.read(pattern, start + shift, tracks);
    change = ShiftedTexts{pattern, pattern, shift}.alike(reader, start, start + pattern.tail.unit()).failure;
  });
  if (!change) return CellResult::single({false});
  reader.conditions.require(*change - start);
  const Hinted<Polynomial> one = reader.letter(pattern, *change);
  const Hinted<Polynomial> two = reader.letter(pattern, *change + shift);
  return CellResult::single(
      {!reader.conditions.equal(one.value, two.value), reader.note(0, *change, one.hint, two.hint)});
}

}  // namespace

Hinted<Polynomial> least_period(Reader& reader, const Pattern& pattern) {
  constexpr int longest_factored = 100'000;
  const Polynomial& start = pattern.head.length();
  const Polynomial length = pattern.tail.unit();
  const bool is_factored = length.is_constant() && length <= longest_factored;
  const auto is_ruled_out = [&](const Polynomial& shift, const std::optional<Polynomial>&, Tracks& tracks) {
    if (!is_factored || !shift.is_constant()) return changes_tail(reader, pattern, shift, &tracks);
    if (const int count = without_divisors(shift.constant(), length.constant()); count > 0)
      return CellResult{.length = count, .hint = reader.note(1, {})};
    CellResult divisor = changes_tail(reader, pattern, shift, nullptr);
    divisor.is_single = false;
    return divisor;
  };
  Walked shorter = walk(reader, 1, length, is_ruled_out);
  if (!shorter.failure && !reader.records) return {length};
  const Polynomial period = shorter.failure.value_or(length);
  reader.spell_out(period - 1);
  // One copy of the tail stands for all, but a reader of hints does not know that.
  const auto end = reader.records ? std::nullopt : std::optional(start + length);
  Walked repeats = ShiftedTexts{pattern, pattern, period}.alike(reader, start, end);
  if (repeats.failure) throw GivesUp("the least period was not found");
  return {period, operands(repeats.take_legs(), shorter.take_legs())};
}

Polynomial guess_repeated_end(Reader& reader, const Word& word, const Item& block) {
  std::optional<Polynomial> length;
  reader.conditions.tentatively([&] {
    length = first_difference(reader, reversed(word), 0, Pattern{{}, reversed(block.with_count(1))}, 0, word.length());
  });
  return length.value_or(word.length());
}

Hinted<Polynomial> least_preperiod(Reader& reader, const Pattern& pattern, const Polynomial& period) {
  const Polynomial& start = pattern.head.length();
  const Polynomial from = start - guess_repeated_end(reader, pattern.head, pattern.tail);
  reader.conditions.require(from);
  reader.conditions.require(start - from);
  const ShiftedTexts shifted{pattern, pattern, period};
  Walked repeats = shifted.alike(reader, from, start);
  Hinted<bool> is_first{from.is_zero()};
  if (!from.is_zero() && !reader.conditions.less(from, 1)) is_first = shifted.differs_at(reader, from - 1);
  if (repeats.failure || !is_first.value) throw GivesUp("the least preperiod was not found");
  return {from, operands(repeats.take_legs(), is_first.hint)};
}

}  // namespace nimprove::words
