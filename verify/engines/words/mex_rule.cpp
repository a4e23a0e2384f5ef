#include "verify/engines/words/mex_rule.hpp"

#include <algorithm>
#include <bitset>

namespace nimprove::words {
namespace {

using solver::Convention;

/// Whether one of the moves leads from the heap to one with this letter.
bool reaches(Reader& reader, const Text& text, const Rules& rules, const Polynomial& heap, const Polynomial& letter) {
  Conditions& conditions = reader.conditions;
  const auto differs = [&](const Polynomial& option, const std::optional<Polynomial>&, Tracks& tracks) {
    return Cell::single(!conditions.equal(reader.letter(text, option, &tracks), letter));
  };
  return std::ranges::any_of(rules.moves, [&](const MoveRange& moves) {
    Polynomial lowest = heap - moves.last;
    if (conditions.less(lowest, 0)) {
      if (rules.passes_zero() && conditions.equal(letter, 0)) return true;
      lowest = 0;
    }
    return walk(reader, lowest, heap - moves.first + 1, differs).failure.has_value();
  });
}

}  // namespace

void Rules::sort() {
  std::sort(moves.begin(), moves.end());
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
}

bool Rules::passes_zero() const {
  switch (convention) {
    case Convention::sink: return true;
    case Convention::normal:
    case Convention::misere: break;
  }
  return false;
}

bool Rules::last_move_loses() const {
  switch (convention) {
    case Convention::misere: return true;
    case Convention::normal:
    case Convention::sink: break;
  }
  return false;
}

bool Rules::has_few_moves() const {
  return moves.size() <= most_single_moves &&
         std::ranges::all_of(moves, [](const MoveRange& range) { return range.first == range.last; });
}

char32_t Rules::letter_after(std::span<const char32_t> options) const {
  std::bitset<most_single_moves + 1> seen;
  bool has_move = false;
  for (const char32_t option : options) {
    if (option < seen.size()) seen[option] = true;
    if (option == absent && passes_zero()) seen[0] = true;
    has_move = has_move || option != absent;
  }
  if (last_move_loses() && !has_move) return 1;
  char32_t letter = 0;
  while (seen[letter]) ++letter;
  return kind == solver::ValueKind::outcome ? std::min<char32_t>(letter, 1) : letter;
}

Polynomial due_letter(Reader& reader, const Text& text, const Rules& rules, const Polynomial& heap) {
  Conditions& conditions = reader.conditions;
  if (rules.passes_zero() && conditions.less(heap, 1)) return 0;
  const auto is_too_long = [&](const MoveRange& moves) { return conditions.less(heap, moves.first); };
  if (rules.last_move_loses() && std::ranges::all_of(rules.moves, is_too_long)) return 1;
  if (rules.kind == solver::ValueKind::outcome) return reaches(reader, text, rules, heap, 0) ? 1 : 0;
  const auto is_reached = [&](const Polynomial& letter, const std::optional<Polynomial>&, Tracks&) {
    return Cell::single(reaches(reader, text, rules, heap, letter));
  };
  std::optional<Polynomial> mex = walk(reader, 0, std::nullopt, is_reached).failure;
  if (!mex) throw GivesUp("no least missing value was found");
  return std::move(*mex);
}

std::optional<Polynomial> first_wrong_letter(Reader& reader, const Text& text, const Rules& rules,
                                             const Polynomial& from, const std::optional<Polynomial>& to) {
  Conditions& conditions = reader.conditions;
  const bool has_few_moves = rules.has_few_moves();
  std::vector<View> views;  // Of the options, and last of the heap itself.
  Letters options(rules.moves.size(), 0);
  const auto obeys = [&](std::size_t distance) {
    for (std::size_t i = 0; i < options.size(); ++i) options[i] = views[i].at(distance);
    return views.back().at(distance) == rules.letter_after(options);
  };
  const auto test = [&](const Polynomial& heap, const std::optional<Polynomial>& left, Tracks& tracks) {
    views.clear();
    tracks.reserve(rules.moves.size() + 1);
    View own = reader.read(text, heap, &tracks);
    for (const auto& [first, last] : rules.moves) {
      views.push_back(reader.read(text, heap - first, &tracks));
      if (first != last) reader.read(text, heap - last, &tracks);
    }
    views.push_back(std::move(own));
    const bool is_plain = has_few_moves && std::ranges::all_of(views, &Polynomial::is_zero, &View::lift);
    if (is_plain && !(rules.passes_zero() && conditions.less(heap, 1)))
      return test_letters(views, left, conditions, obeys);
    const Polynomial letter = reader.letter(text, heap);
    return Cell::single(conditions.equal(letter, due_letter(reader, text, rules, heap)));
  };
  return walk(reader, from, to, test).failure;
}

std::optional<Polynomial> first_wrong_heap(Reader& reader, const Text& text, const Rules& rules,
                                           const std::optional<Polynomial>& end) {
  if (rules.seed.items().empty()) return first_wrong_letter(reader, text, rules, 0, end);
  Word whole = rules.seed;
  whole.append(text.head);
  const Polynomial& depth = rules.seed.length();
  const auto wrong =
      first_wrong_letter(reader, {whole, text.tail}, rules, depth, end ? std::optional(*end + depth) : end);
  return wrong ? std::optional(*wrong - depth) : wrong;
}

}  // namespace nimprove::words
