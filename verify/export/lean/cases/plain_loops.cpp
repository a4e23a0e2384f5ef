#include "verify/export/lean/cases/plain_loops.hpp"

namespace nimprove::lean {
namespace {

using words::Item;
using words::Polynomial;
using words::Word;

Word plain_word(const Word& word, int depth, words::Conditions& conditions) {
  Word plain;
  for (const Item& item : word.items()) {
    if (item.is_run()) {
      plain.append(item);
      continue;
    }
    const words::Variable variable = loop_variable(depth);
    const Polynomial index = Polynomial::of(variable);
    const Number group = item.length_of(index).denominator();
    const Polynomial groups = conditions.floor(item.count(), group);
    const auto copies = [&](const Polynomial& first, const Polynomial& count) {
      Word all;
      for (Polynomial i = 0; i < count; i += 1) all.append(item.copy(first + i));
      return all;
    };
    plain.append(Item(plain_word(copies(index * group, group), depth + 1, conditions), variable, groups));
    plain.append(plain_word(copies(groups * group, item.count() - groups * group), depth, conditions));
  }
  return plain;
}

}  // namespace

words::Variable loop_variable(int depth) {
  if (words::first_index - 1 - depth < words::first_bound)
    throw words::GivesUp("its loops are nested more than 4 deep");
  return words::first_index - 1 - depth;
}

words::Pattern with_plain_loops(const words::Pattern& pattern, words::Conditions& conditions) {
  const Word tail = plain_word(Word(pattern.tail.with_count(1)), 0, conditions);
  return {plain_word(pattern.head, 0, conditions), tail.items().front()};
}

}  // namespace nimprove::lean
