#include "verify/engines/words/mex_rule.hpp"

#include <algorithm>
#include <bitset>

namespace nimprove::words {
namespace {

using solver::Convention;

/// The hint that the moves number `i` lead from the heap to an option, with the way to the option's letter.
Hints move_to_option(Reader& reader, const Rules& rules, std::size_t i, const Polynomial& heap,
                     const Polynomial& option, const Hints& way) {
  reader.spell_out(heap - option - rules.moves[i].low);
  reader.spell_out(rules.moves[i].high - heap + option);
  return reader.note(i, option, way);
}

/// Whether one of the moves leads from the heap to one with this letter. If none does, the hint has a walk through the
/// options of each range of moves.
Hinted<bool> reaches(Reader& reader, const Text& text, const Rules& rules, const Polynomial& heap,
                     const Polynomial& letter) {
  Conditions& conditions = reader.conditions;
  const auto differs = [&](const Polynomial& option, const std::optional<Polynomial>&, Tracks& tracks) {
    const auto [there, way] = reader.letter(text, option, &tracks);
    return CellResult::single({!conditions.equal(there, letter), way});
  };
  std::vector<Pick> misses;
  for (std::size_t i = 0; i < rules.moves.size(); ++i) {
    Polynomial lowest = heap - rules.moves[i].high;
    if (conditions.less(lowest, 0)) {
      if (rules.passes_zero() && conditions.equal(letter, 0))
        return {true, move_to_option(reader, rules, i, heap, lowest, nullptr)};
      lowest = 0;
    }
    Walked options = walk(reader, lowest, heap - rules.moves[i].low + 1, differs);
    if (options.failure) return {true, move_to_option(reader, rules, i, heap, *options.failure, options.failed)};
    if (reader.records) misses.push_back({0, lowest, options.take_legs()});
  }
  return {false, one_after_another(misses)};
}

/// For a cell of heaps whose options are read off views, one for each move. The last view is of the heaps themselves.
Hints ways_to_options(Reader& reader, const Rules& rules, const Polynomial& heap, std::span<const View> views,
                      std::size_t letters) {
  std::vector<Pick> options;
  for (std::size_t i = 0; i < rules.moves.size(); ++i) {
    const bool is_too_long = !views[i].way;
    if (!is_too_long && rules.last_move_loses()) reader.spell_out(heap - rules.moves[i].low);
    options.push_back({is_too_long ? 1 : 0, 0, views[i].way});
  }
  return hint_of({letters, 0, views.back().way, one_after_another(options)});
}

/// Fails at the first heap whose letter is not the one that is due.
Walked walk_heaps(Reader& reader, const Text& text, const Rules& rules, const Polynomial& from,
                  const std::optional<Polynomial>& to) {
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
    if (is_plain && !(rules.passes_zero() && conditions.less(heap, 1))) {
      CellResult cell = test_letters(views, left, conditions, obeys);
      if (reader.records) cell.hint = ways_to_options(reader, rules, heap, views, cell.letters);
      return cell;
    }
    const auto [letter, way] = reader.letter(text, heap);
    const auto [due, why] = due_letter(reader, text, rules, heap);
    return CellResult::single({conditions.equal(letter, due), operands(way, why)});
  };
  return walk(reader, from, to, test);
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
         std::ranges::all_of(moves, [](const MoveRange& range) { return range.low == range.high; });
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

Hinted<Polynomial> due_letter(Reader& reader, const Text& text, const Rules& rules, const Polynomial& heap) {
  Conditions& conditions = reader.conditions;
  if (rules.passes_zero() && conditions.less(heap, 1)) {
    reader.spell_out(heap);
    return {0};
  }
  const auto is_too_long = [&](const MoveRange& moves) { return conditions.less(heap, moves.low); };
  if (rules.last_move_loses() && std::ranges::all_of(rules.moves, is_too_long)) return {1};
  const auto is_reached = [&](const Polynomial& letter, const std::optional<Polynomial>&, Tracks&) {
    return CellResult::single(reaches(reader, text, rules, heap, letter));
  };
  // An outcome is 1 as soon as the letter 0 is reached.
  const auto highest = rules.kind == solver::ValueKind::outcome ? std::optional<Polynomial>(1) : std::nullopt;
  Walked reached = walk(reader, 0, highest, is_reached);
  if (!reached.failure && !highest) throw GivesUp("no least missing value was found");
  return {reached.failure.value_or(1), operands(reached.take_legs(), reached.failed)};
}

std::optional<Polynomial> first_wrong_letter(Reader& reader, const Text& text, const Rules& rules,
                                             const Polynomial& from, const std::optional<Polynomial>& to) {
  return walk_heaps(reader, text, rules, from, to).failure;
}

Hinted<std::optional<Polynomial>> first_wrong_heap(Reader& reader, const Text& text, const Rules& rules,
                                                   const std::optional<Polynomial>& end) {
  if (rules.seed.items().empty()) {
    Walked heaps = walk_heaps(reader, text, rules, 0, end);
    return {heaps.failure, heaps.take_legs()};
  }
  Word head = rules.seed;
  head.append(text.head);
  const Text whole(head, text.tail);
  const Polynomial& depth = rules.seed.length();
  Walked heaps = walk_heaps(reader, whole, rules, depth, end ? std::optional(*end + depth) : end);
  if (heaps.failure) return {*heaps.failure - depth};
  if (!reader.records) return {};
  // A reader of hints is given the two texts, and must see for itself that one is the end of the other.
  return {std::nullopt,
          operands(heaps.take_legs(), ShiftedTexts{text, whole, depth}.alike(reader, 0, end).take_legs())};
}

}  // namespace nimprove::words
