// The games and words of a case, with the hints for prelude/words/sequences.lean.
#include <algorithm>

#include "verify/engines/words/periods.hpp"
#include "verify/export/lean/cases/term_evaluator.hpp"
#include "verify/export/lean/octal_table.hpp"

namespace nimprove::lean {

using words::CheckedWord;
using words::GivesUp;
using words::hint_of;
using words::Item;
using words::operands;
using words::Pattern;
using words::ShiftedTexts;
using words::Word;

namespace {

/// In Lean a loop's variable is an index, so it is known by how many loops are around it.
words::Variable loop_variable(int depth) {
  if (words::first_index - 1 - depth < words::first_bound) throw GivesUp("its loops are nested more than 4 deep");
  return words::first_index - 1 - depth;
}

/// The same letters in the form that prelude/words/texts.lean reads, whose polynomials have whole coefficients. In a
/// loop whose copy number j has j letters, that copy starts at j(j - 1)/2. Taken two at a time, the copies start at
/// 2j^2 - j. This needs no trust, since the word is checked afterwards.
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

/// Lean takes the moves in the order of the statement, and a word only with plain loops.
words::WordSource for_lean(const words::WordSource& source, words::Conditions& conditions) {
  return [source, &conditions](words::Rules rules, const std::function<bool(Pattern)>& accept) {
    for (const auto& [first, last] : rules.moves) {
      conditions.require(first - 1);
      conditions.require(last - first);
    }
    rules.sort();
    source(rules, [&](const Pattern& pattern) {
      const Word tail = plain_word(Word(pattern.tail.with_count(1)), 0, conditions);
      return accept({plain_word(pattern.head, 0, conditions), tail.items().front()});
    });
  };
}

Pattern pattern_of(const OctalTable::Sequence& table) { return {Word(Item(table.head)), Item(table.tail)}; }

}  // namespace

TermEvaluator::TermEvaluator(Variables parameters, words::Conditions& conditions, const words::WordSource& source)
    : Calculator(conditions, for_lean(source, conditions)), parameters_(parameters.size()) {
  variables_ = std::move(parameters);
  reader_.records = true;
}

Hints TermEvaluator::add_moves(const Node& moves, std::vector<words::MoveRange>& ranges) {
  if (moves.kind == Kind::foreign) throw GivesUp(moves.text);
  if (moves.kind == Kind::no_moves) return nullptr;
  if (moves.kind == Kind::all_moves) {
    const Hints first = add_moves(*moves.args[0], ranges);
    return operands(first, add_moves(*moves.args[1], ranges));
  }
  const auto first = number(moves.args[0]);
  const auto last = moves.kind == Kind::between ? number(moves.args[1]) : first;
  if (!conditions_.less(last.value, first.value)) {
    if (words::has_index(first.value.support() | last.value.support())) throw GivesUp("a game depends on a variable");
    if (conditions_.less(first.value, 1)) throw GivesUp("a move may be 0");
    ranges.push_back({first.value, last.value});
  }
  return operands(first.hint, moves.kind == Kind::between ? last.hint : add_moves(*moves.args[1], ranges));
}

Hinted<CheckedWord*> TermEvaluator::game(const Node& term) {
  words::Rules rules{
      {}, term.convention, term.kind == Kind::outcomes ? solver::ValueKind::outcome : solver::ValueKind::nim};
  words::Letters seed;
  for (const char digit : term.text) seed += static_cast<char32_t>(digit - '0');
  if (!seed.empty()) rules.seed = Word(Item(std::move(seed)));
  const Hints moves = add_moves(*term.args[0], rules.moves);
  if (rules.moves.empty()) throw GivesUp("a game has no move");
  return {&solve(rules), hint_of({place_of(rules), 0, moves})};
}

Hinted<const Pattern*> TermEvaluator::values(const Node& term) {
  if (term.table == nullptr) {
    const auto [solved, picked] = game(term);
    return {&solved->pattern, operands(picked)};
  }
  const OctalTable::Sequence& table = tabulated(term);
  return {&tables_.try_emplace(&table, pattern_of(table)).first->second};
}

Hinted<Polynomial> TermEvaluator::letter(const Node& term) {
  const auto [pattern, picked] = values(*term.args[0]);
  const auto [heap, heap_hint] = number(term.args[1]);
  const auto [value, place] = reader_.letter(*pattern, heap, tracks_);
  return {value, operands(operands(picked, heap_hint), place)};
}

Hinted<Polynomial> TermEvaluator::period(const Node& term) {
  if (term.args[0]->table != nullptr) {
    const solver::Periodicity& least = tabulated(*term.args[0]).least;
    return {Number(term.kind == Kind::period ? least.period : least.preperiod)};
  }
  const auto [solved, picked] = game(*term.args[0]);
  const Polynomial& least = period_of(*solved);
  if (term.kind == Kind::period) return {least, operands(picked)};
  const auto [first, hint] = least_preperiod(reader_, solved->pattern, least);
  return {first, hint_of({0, first, picked, hint})};
}

Hinted<Word> TermEvaluator::spelling(const Node& term, const Polynomial& start, int depth) {
  constexpr int digit_values = 16;
  if (term.kind == Kind::digits) {
    if (term.text.empty()) throw GivesUp("a word is empty");
    words::Letters letters;
    Number packed;
    for (const char digit : term.text) letters += static_cast<char32_t>(digit - '0');
    for (auto digit = letters.rbegin(); digit != letters.rend(); ++digit)
      packed = packed * digit_values + std::uint32_t{*digit};
    return {Word(Item(letters)), hint_of({packed, 0})};
  }
  if (term.kind == Kind::one_letter) {
    const auto [value, hint] = number(term.args[0]);
    return {Word(Item({0}, 1, value)), hint};
  }
  if (term.kind == Kind::append) {
    auto [word, left] = spelling(*term.args[0], start, depth);
    const auto [more, right] = spelling(*term.args[1], start + word.length(), depth);
    word.append(more);
    return {word, operands(left, right)};
  }
  const auto [count, count_hint] = number(term.args[0]);
  const words::Variable variable = loop_variable(depth);
  const auto copy = [&](const Polynomial& place) {
    std::optional<Binding> binding;
    if (term.kind == Kind::copies) binding.emplace(*this, term.id, Polynomial::of(variable));
    return spelling(*term.args[1], place, depth + 1);
  };
  const Item loop(copy(0).value, variable, count);
  const Polynomial place = start + loop.length_of(Polynomial::of(variable));
  return {Word(loop), hint_of({0, place, count_hint, copy(place).hint})};
}

Hinted<Pattern> TermEvaluator::endless(const Node& term, const Polynomial& start) {
  if (term.kind == Kind::prepend) {
    auto [head, left] = spelling(*term.args[0], start, 0);
    auto [rest, right] = endless(*term.args[1], start + head.length());
    head.append(rest.head);
    return {{head, rest.tail}, operands(left, right)};
  }
  if (term.kind != Kind::forever) throw GivesUp("a game's sequence is only the end of a word");
  const words::Variable variable = loop_variable(0);
  const Word body = spelling(*term.args[0], 0, 1).value;
  const Hints hint = spelling(*term.args[0], start + Polynomial::of(variable) * body.length(), 1).hint;
  return {{{}, Item(body, variable, 1)}, hint_of({0, body.length(), hint})};
}

Hinted<Pattern> TermEvaluator::sequence(const Node& term) {
  if (term.kind == Kind::nim_values || term.kind == Kind::outcomes) {
    const auto [pattern, hint] = values(term);
    return {*pattern, hint};
  }
  Hinted<Pattern> spelt = endless(term, 0);
  require_well_formed(spelt.value, conditions_);
  return spelt;
}

Hinted<bool> TermEvaluator::about_words(const Node& term) {
  if (variables_.size() > parameters_) throw GivesUp("words are compared inside a quantifier");
  const auto compare = [&](const ShiftedTexts& texts, const std::optional<Polynomial>& end, const Hints& sides) {
    words::Walked letters = texts.alike(reader_, 0, end);
    if (!letters.failure) return Hinted<bool>{true, operands(sides, letters.take_legs())};
    return Hinted<bool>{false, hint_of({1, *letters.failure, sides, texts.differs_at(reader_, *letters.failure).hint})};
  };
  const Hinted<Pattern> first = sequence(*term.args[0]);
  if (term.kind == Kind::same) {
    const Hinted<Pattern> second = sequence(*term.args[1]);
    return compare({first.value, second.value, 0}, std::nullopt, operands(first.hint, second.hint));
  }
  NIMPROVE_ASSERT(term.kind == Kind::starts_with, "every other formula has its own rule");
  const Hinted<Word> start = spelling(*term.args[1], 0, 0);
  require_well_formed(start.value, conditions_);
  return compare({first.value, start.value, 0}, start.value.length(), operands(first.hint, start.hint));
}

}  // namespace nimprove::lean
