#include "verify/engines/words/guess/editing.hpp"

#include <algorithm>
#include <utility>

namespace nimprove::guess {
namespace {

using words::GivesUp;

std::size_t small_number(const Polynomial& p) {
  if (!p.is_constant() || !p.constant().natural()) throw GivesUp("a word cannot be cut there");
  return *p.constant().natural();
}

/// The last item that does not start after a position.
std::size_t item_at(const Word& word, const Polynomial& position) {
  const auto starts = word.starts();
  return static_cast<std::size_t>(std::upper_bound(starts.begin() + 1, starts.end(), position) - starts.begin()) - 1;
}

/// Its letters, if their number is fixed and at most `most`.
std::optional<Letters> spelt(const Item& item, std::size_t most) {
  if (!item.is_run() || !item.count().is_constant() || item.count().constant() * item.letters().size() > most)
    return std::nullopt;
  Letters letters;
  for (std::size_t i = small_number(item.count()); i > 0; --i) letters += item.letters();
  return letters;
}

Item without_fixed_lift(const Item& run) {
  if (!run.lift().is_constant()) return run;
  Letters letters = run.letters();
  for (char32_t& letter : letters) letter += static_cast<char32_t>(small_number(run.lift()));
  return Item(std::move(letters), run.count());
}

}  // namespace

Polynomial copies_within(Reader& reader, const Item& item, const Polynomial& length) {
  const words::Copies copies{item.variable(), item.unit(), std::nullopt};
  return words::guess_copy(copies, length, reader.likely_copies, reader.conditions);
}

void cut(Reader& reader, Word& word, const Polynomial& length) {
  const std::size_t place = item_at(word, length);
  if (place == word.items().size()) return;
  const Item item = word.items()[place];
  word.truncate(place);
  if (length == word.length()) return;
  reader.likely_copies.push_back(item.count());
  const Polynomial whole = copies_within(reader, item, length - word.length());
  if (!whole.is_zero()) word.append(item.with_count(whole));
  const Polynomial rest = length - word.length();
  if (rest.is_zero()) return;
  if (item.is_run()) return word.append(Item(item.letters().substr(0, small_number(rest)), 1, item.lift()));
  Word part = item.copy(whole);
  cut(reader, part, rest);
  word.append(part);
}

Word suffix(Reader& reader, const Word& word, const Polynomial& position) {
  std::size_t place = item_at(word, position);
  Word rest;
  if (const Polynomial offset = position - word.starts()[place]; !offset.is_zero() && place < word.items().size()) {
    const Item& item = word.items()[place++];
    reader.likely_copies.push_back(item.count());
    Polynomial skipped = copies_within(reader, item, offset);
    if (const Polynomial within = offset - item.length_of(skipped); !within.is_zero()) {
      rest = item.is_run() ? Word(Item(item.letters().substr(small_number(within)), 1, item.lift()))
                           : suffix(reader, item.copy(skipped), within);
      skipped += 1;
    }
    const Polynomial count = item.count() - skipped;
    rest.append(item.is_run() ? item.with_count(count)
                              : Item(item.copy(Polynomial::of(item.variable()) + skipped), item.variable(), count));
  }
  for (const Item& item : word.items().subspan(place)) rest.append(item);
  return rest;
}

bool spell(const Word& word, std::size_t most, Letters& letters) {
  for (const Item& item : word.items()) {
    const auto count = item.count().constant().natural();
    const auto lift = item.lift().constant().natural();
    if (!count || !lift || *count > most || item.length_of(*count) + letters.size() > most) return false;
    if (!item.is_run()) {
      if (Letters unused; !item.drifts() && *count == 0 && !spell(item.body(), most, unused)) return false;
      for (std::uint64_t i = 0; i < *count; ++i) {
        if (!spell(item.copy(i), most, letters)) return false;
      }
      continue;
    }
    Letters block = item.letters();
    for (char32_t& letter : block) letter += static_cast<char32_t>(*lift);
    for (std::uint64_t i = 0; i < *count; ++i) letters += block;
  }
  return true;
}

Item as_tail(const Word& block) { return flattened(Item(block, block.free_variable(), 1)); }

Pattern suffix(Reader& reader, const Pattern& pattern, const Polynomial& position) {
  const Polynomial beyond = position - pattern.head.length();
  if (!reader.conditions.less(0, beyond)) return {suffix(reader, pattern.head, position), pattern.tail};
  const Word block = pattern.tail.copy(0);
  const Polynomial phase = beyond - copies_within(reader, pattern.tail, beyond) * block.length();
  Word turned = suffix(reader, block, phase);
  Word front = block;
  cut(reader, front, phase);
  turned.append(front);
  return {{}, as_tail(compacted(turned))};
}

Pattern recut(const Pattern& pattern, const Polynomial& preperiod, const Polynomial& period, Budget& budget) {
  words::Conditions conditions(nullptr, budget);
  Reader reader(conditions);
  Word whole = pattern.head;
  whole.append(pattern.tail.copy(0));
  cut(reader, whole, preperiod + period);
  const Word block = compacted(suffix(reader, whole, preperiod));
  cut(reader, whole, preperiod);
  return {compacted(whole), as_tail(block)};
}

Item flattened(const Item& item) {
  constexpr std::size_t longest = 20'000;
  if (item.is_run() || item.drifts() || item.body().items().empty()) return item;
  Letters block;
  const Polynomial& lift = item.body().items().front().lift();
  for (const Item& part : item.body().items()) {
    const std::optional<Letters> letters = spelt(part, longest);
    if (!letters || part.lift() != lift || block.size() > longest) return item;
    block += *letters;
  }
  return block.empty() ? item : Item(std::move(block), item.count(), lift);
}

Word compacted(const Word& word) {
  constexpr std::size_t short_run = 64;
  Word compact;
  Letters pending;
  const auto flush = [&] {
    if (!compact.items().empty() && compact.items().back().is_run() && compact.items().back().lift().is_zero()) {
      Item last = compact.items().back();  // It takes the copies of its block that follow it.
      std::size_t taken = 0;
      while (pending.compare(taken, last.letters().size(), last.letters()) == 0) taken += last.letters().size();
      compact.truncate(compact.items().size() - 1);
      compact.append(last.with_count(last.count() + taken / last.letters().size()));
      pending.erase(0, taken);
    }
    if (!pending.empty()) compact.append(Item(std::exchange(pending, {})));
  };
  const std::function<void(const Item&)> add = [&](const Item& item) {
    if (item.length_of(item.count()).is_zero()) return;
    if (!item.is_run() && item.count() == 1) {
      const Word only = item.copy(0);
      std::ranges::for_each(only.items(), std::cref(add));
      return;
    }
    Item tidy = item.is_run() ? without_fixed_lift(item)
                              : flattened(Item(compacted(item.body()), item.variable(), item.count()));
    const std::optional<Letters> letters = spelt(tidy, std::max(short_run, 2 * tidy.letters().size()));
    if (letters && tidy.lift().is_zero()) {
      pending += *letters;
      return;
    }
    for (; tidy.is_run() && tidy.lift().is_zero() && pending.ends_with(tidy.letters());
         tidy = tidy.with_count(tidy.count() + 1))
      pending.resize(pending.size() - tidy.letters().size());
    flush();
    const Item* last = compact.items().empty() ? nullptr : &compact.items().back();
    if (last == nullptr || !tidy.is_run() || last->letters() != tidy.letters() || last->lift() != tidy.lift())
      return compact.append(tidy);
    Item joined = tidy.with_count(last->count() + tidy.count());
    compact.truncate(compact.items().size() - 1);
    compact.append(std::move(joined));
  };
  std::ranges::for_each(word.items(), std::cref(add));
  flush();
  return compact;
}

Pattern compacted(const Pattern& pattern) {
  const Item& tail = pattern.tail;
  return {compacted(pattern.head),
          tail.is_run() ? without_fixed_lift(tail) : flattened(Item(compacted(tail.body()), tail.variable(), 1))};
}

}  // namespace nimprove::guess
