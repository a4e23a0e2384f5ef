// The games and words of a case, with the hints for prelude/words/sequences.lean.
#include <algorithm>

#include "verify/export/lean/cases/term_evaluator.hpp"

namespace nimprove::lean {

using words::GivesUp;
using words::Item;
using words::Pattern;
using words::Word;

Hints TermEvaluator::add_moves(const Node& moves, std::vector<words::MoveRange>& ranges) {
  if (moves.kind == Kind::foreign) throw GivesUp(moves.text);
  if (moves.kind == Kind::no_moves) return nullptr;
  if (moves.kind == Kind::all_moves) {
    const Hints first = add_moves(*moves.args[0], ranges);
    return pair(first, add_moves(*moves.args[1], ranges));
  }
  const auto first = number(moves.args[0]);
  const auto last = moves.kind == Kind::between ? number(moves.args[1]) : first;
  if (!conditions_.less(last.value, first.value)) {
    if (words::has_index(first.value.support() | last.value.support())) throw GivesUp("a game depends on a variable");
    if (conditions_.less(first.value, 1)) throw GivesUp("a move may be 0");
    ranges.push_back({first.value, last.value});
  }
  return pair(first.hint, moves.kind == Kind::between ? last.hint : add_moves(*moves.args[1], ranges));
}

Hinted<SolvedGame*> TermEvaluator::game(const Node& term) {
  words::Rules rules{
      {}, term.convention, term.kind == Kind::outcomes ? solver::ValueKind::outcome : solver::ValueKind::nim};
  words::Letters seed;
  for (const char digit : term.text) seed += static_cast<char32_t>(digit - '0');
  if (!seed.empty()) rules.seed = Word(Item(std::move(seed)));
  const Hints moves = add_moves(*term.args[0], rules.moves);
  if (rules.moves.empty()) throw GivesUp("a game has no move");
  const auto index = static_cast<std::size_t>(std::ranges::find(solved_, rules, &SolvedGame::rules) - solved_.begin());
  if (index == solved_.size()) {
    std::optional<SolvedGame> found;
    conditions_.once_for_all([&] {
      for (const auto& [first, last] : rules.moves) {
        conditions_.require(first - 1);
        conditions_.require(last - first);
      }
      words::Rules sorted = rules;
      sorted.sort();
      source_(sorted,
              [&](const Pattern& pattern) { return (found = solve_with(reader_, rules, pattern)).has_value(); });
    });
    if (!found) throw GivesUp("no word for its values was found");
    solved_.push_back(std::move(*found));
  }
  return {&solved_[index], node(index, 0, moves)};
}

Hinted<Polynomial> TermEvaluator::letter(const Node& term) {
  const auto [solved, picked] = game(*term.args[0]);
  const auto [heap, heap_hint] = number(term.args[1]);
  const auto [value, place] = letter_at(reader_, solved->pattern, heap, tracks_);
  return {value, pair(pair(pair(picked, nullptr), heap_hint), place)};
}

Hinted<Polynomial> TermEvaluator::period(const Node& term) {
  const Hinted<SolvedGame*> picked = game(*term.args[0]);
  SolvedGame& solved = *picked.value;
  if (!solved.period) {
    Hinted<Polynomial> found;
    conditions_.once_for_all([&] { found = find_period(reader_, solved.pattern); });
    solved.period = std::move(found);
  }
  if (term.kind == Kind::period) return {solved.period->value, pair(picked.hint, nullptr)};
  const auto [first, hint] = find_preperiod(reader_, solved.pattern, solved.period->value);
  return {first, node(0, first, picked.hint, hint)};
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
    return {Word(Item(letters)), node(packed, 0)};
  }
  if (term.kind == Kind::one_letter) {
    const auto [value, hint] = number(term.args[0]);
    return {Word(Item({0}, 1, value)), hint};
  }
  if (term.kind == Kind::append) {
    auto [word, left] = spelling(*term.args[0], start, depth);
    const auto [more, right] = spelling(*term.args[1], start + word.length(), depth);
    word.append(more);
    return {word, pair(left, right)};
  }
  const auto [count, count_hint] = number(term.args[0]);
  const words::Variable variable = loop_variable(depth);
  const auto copy = [&](const Polynomial& place) {
    const auto spell = [&] { return spelling(*term.args[1], place, depth + 1); };
    return term.kind == Kind::copies ? with(term.id, Polynomial::of(variable), spell) : spell();
  };
  const Item loop(copy(0).value, variable, count);
  const Polynomial place = start + loop.length_of(Polynomial::of(variable));
  return {Word(loop), node(0, place, count_hint, copy(place).hint)};
}

Hinted<Pattern> TermEvaluator::endless(const Node& term, const Polynomial& start) {
  if (term.kind == Kind::prepend) {
    auto [head, left] = spelling(*term.args[0], start, 0);
    auto [rest, right] = endless(*term.args[1], start + head.length());
    head.append(rest.head);
    return {{head, rest.tail}, pair(left, right)};
  }
  if (term.kind != Kind::forever) throw GivesUp("a game's sequence is only the end of a word");
  const words::Variable variable = loop_variable(0);
  const Word body = spelling(*term.args[0], 0, 1).value;
  const Hints hint = spelling(*term.args[0], start + Polynomial::of(variable) * body.length(), 1).hint;
  return {{{}, Item(body, variable, 1)}, node(0, body.length(), hint)};
}

Hinted<Pattern> TermEvaluator::sequence(const Node& term) {
  if (term.kind == Kind::nim_values || term.kind == Kind::outcomes) {
    const auto [solved, hint] = game(term);
    return {solved->pattern, pair(hint, nullptr)};
  }
  Hinted<Pattern> spelt = endless(term, 0);
  require_well_formed(spelt.value, conditions_);
  return spelt;
}

Hinted<bool> TermEvaluator::about_words(const Node& term) {
  if (variables_.size() > parameters_) throw GivesUp("words are compared inside a quantifier");
  const auto compare = [&](const Comparison& texts, const std::optional<Polynomial>& end, const Hints& operands) {
    const Route route = texts.alike(reader_, 0, end);
    if (!route.failure) return Hinted<bool>{true, pair(operands, route.passed)};
    return Hinted<bool>{false, node(1, *route.failure, operands, texts.unlike(reader_, *route.failure).hint)};
  };
  const Hinted<Pattern> first = sequence(*term.args[0]);
  if (term.kind == Kind::same) {
    const Hinted<Pattern> second = sequence(*term.args[1]);
    return compare({first.value, second.value, 0}, std::nullopt, pair(first.hint, second.hint));
  }
  NIMPROVE_ASSERT(term.kind == Kind::starts_with, "every other formula has its own rule");
  const Hinted<Word> start = spelling(*term.args[1], 0, 0);
  require_well_formed(start.value, conditions_);
  return compare({first.value, start.value, 0}, start.value.length(), pair(first.hint, start.hint));
}

}  // namespace nimprove::lean
