#include "verify/export/lean/cases/games.hpp"

#include <algorithm>

#include "verify/engines/words/periods.hpp"

namespace nimprove::lean {
namespace {

using words::Cell;
using words::MoveRange;
using words::Tracks;
using Left = std::optional<Polynomial>;

/// Each node has the next on its right.
Hints row(std::span<const Hints> nodes) {
  Hints rest;
  for (auto each = nodes.rbegin(); each != nodes.rend(); ++each)
    rest = node((*each)->choice, (*each)->poly, (*each)->left, rest);
  return rest;
}

class MexRule {
 public:
  MexRule(words::Reader& reader, const words::Rules& rules, const words::Pattern& pattern)
      : reader_(reader), conditions_(reader.conditions), rules_(rules), text_(pattern) {}

  Hinted<Cell> operator()(const Polynomial& heap, const Left& left, Tracks& tracks) const {
    const auto own = view_at(reader_, text_, heap, &tracks);
    std::vector<words::View> views;
    std::vector<Hints> options;
    for (const auto& [first, last] : rules_.moves) {
      auto [view, hint] = view_at(reader_, text_, heap - first, &tracks);
      if (first != last) reader_.read(text_, heap - last, &tracks);
      if (hint && rules_.last_move_loses()) conditions_.require(heap - first);
      views.push_back(std::move(view));
      options.push_back(node(hint ? 0 : 1, 0, hint));
    }
    views.push_back(own.value);
    const bool is_plain =
        rules_.has_few_moves() && std::ranges::all_of(views, &Polynomial::is_zero, &words::View::lift);
    if (!is_plain || (rules_.passes_zero() && conditions_.less(heap, 1))) {
      const auto [letter, place] = letter_at(reader_, text_, heap);
      const auto [passes, why] = is_due(heap, letter);
      return {Cell::single(passes), pair(place, why)};
    }
    words::Letters letters(options.size(), 0);
    const auto [cell, tested] = count_letters(views, left, conditions_, [&](std::size_t distance) {
      for (std::size_t i = 0; i < letters.size(); ++i) letters[i] = views[i].at(distance);
      return views.back().at(distance) == rules_.letter_after(letters);
    });
    return {cell, node(tested, 0, own.hint, row(options))};
  }

 private:
  [[nodiscard]] Hinted<bool> is_due(const Polynomial& heap, const Polynomial& letter) const {
    if (rules_.passes_zero() && conditions_.less(heap, 1))
      return {conditions_.equal(heap, 0) && conditions_.equal(letter, 0)};
    const auto is_too_long = [&](const MoveRange& moves) { return conditions_.less(heap, moves.first); };
    if (rules_.last_move_loses() && std::ranges::all_of(rules_.moves, is_too_long))
      return {conditions_.equal(letter, 1)};
    const bool is_coarse = rules_.kind == solver::ValueKind::outcome;
    if (is_coarse && conditions_.less(1, letter)) return {false};
    const Route lower = hinted_walk(reader_, 0, letter, [&](const Polynomial& value, const Left&, Tracks&) {
      const Hints option = reaches(heap, value);
      return Hinted<Cell>{Cell::single(option != nullptr), option};
    });
    if (lower.failure || (is_coarse && conditions_.equal(letter, 1)))
      return {!lower.failure, pair(lower.passed, nullptr)};
    std::vector<Hints> walks;
    for (const MoveRange& moves : rules_.moves) {
      const auto [found, walk] = search(heap, letter, moves);
      if (found) return {false};
      walks.push_back(walk);
    }
    return {true, pair(lower.passed, row(walks))};
  }

  /// The lowest heap with this letter that the moves lead to, or a walk that shows that there is none.
  [[nodiscard]] Hinted<Left> search(const Polynomial& heap, const Polynomial& letter, const MoveRange& moves) const {
    Polynomial lowest = heap - moves.last;
    if (conditions_.less(lowest, 0)) {
      if (rules_.passes_zero() && !conditions_.less(0, letter)) return {lowest};
      lowest = 0;
    }
    const auto differs = [&](const Polynomial& option, const Left&, Tracks& tracks) {
      const auto [there, hint] = letter_at(reader_, text_, option, &tracks);
      return Hinted<Cell>{Cell::single(!conditions_.equal(there, letter)), hint};
    };
    const Route route = hinted_walk(reader_, lowest, heap - moves.first + 1, differs);
    return {route.failure, node(0, lowest, route.passed)};
  }

  /// Null if no option has the letter.
  [[nodiscard]] Hints reaches(const Polynomial& heap, const Polynomial& letter) const {
    for (std::size_t i = 0; i < rules_.moves.size(); ++i) {
      const Left option = search(heap, letter, rules_.moves[i]).value;
      if (!option) continue;
      conditions_.require(heap - *option - rules_.moves[i].first);
      conditions_.require(rules_.moves[i].last - heap + *option);
      const auto [there, hint] =
          conditions_.seems_less(*option, 0) ? Hinted<Polynomial>{0} : letter_at(reader_, text_, *option);
      if (conditions_.equal(there, letter)) return node(i, *option, hint);
    }
    return nullptr;
  }

  words::Reader& reader_;
  words::Conditions& conditions_;
  const words::Rules& rules_;
  words::Text text_;
};

/// How many numbers from `first` on do not divide `multiple`, up to what the kernel tests at once.
int without_divisors(const Number& first, const Number& multiple) {
  constexpr int most = 500;
  int count = 0;
  while (count < most && mod(multiple, first + count) != 0) ++count;
  return count;
}

}  // namespace

std::optional<SolvedGame> solve_with(words::Reader& reader, const words::Rules& rules, const words::Pattern& pattern) {
  words::Pattern plain = with_plain_loops(pattern, reader.conditions);
  require_well_formed(plain, reader.conditions);
  words::Pattern whole{rules.seed, plain.tail};
  whole.head.append(plain.head);
  const Polynomial& depth = rules.seed.length();
  const Route route = hinted_walk(reader, depth, std::nullopt, MexRule(reader, rules, whole));
  if (route.failure) return std::nullopt;
  if (rules.seed.items().empty()) return SolvedGame{rules, std::move(plain), route.passed};
  const Route shifted = Comparison{plain, whole, depth}.alike(reader, 0, std::nullopt);
  NIMPROVE_ASSERT(!shifted.failure, "a word follows its seed");
  return SolvedGame{rules, std::move(plain), pair(route.passed, shifted.passed)};
}

Hinted<Polynomial> find_period(words::Reader& reader, const words::Pattern& pattern) {
  constexpr int longest_factored = 100'000;
  const Polynomial& start = pattern.head.length();
  const Polynomial length = pattern.tail.unit();
  const bool is_factored = length.is_constant() && length <= longest_factored;
  const auto is_ruled_out = [&](const Polynomial& shift, const Left&, Tracks& tracks) -> Hinted<Cell> {
    if (const int count = is_factored ? without_divisors(shift.constant(), length.constant()) : 0; count > 0)
      return {{count}, node(1, 0)};
    Left change;
    reader.conditions.tentatively([&] {
      if (!is_factored) reader.read(pattern, start + shift, &tracks);
      change = first_difference(reader, pattern, start, pattern, start + shift, length);
    });
    if (!change) return {Cell::single(false)};
    reader.conditions.require(*change);
    const auto [differs, hint] = Comparison{pattern, pattern, shift}.unlike(reader, start + *change);
    Cell cell = Cell::single(differs);
    cell.is_single = !is_factored;
    return {cell, node(0, start + *change, hint->left, hint->right)};
  };
  const Route shorter = hinted_walk(reader, 1, length, is_ruled_out);
  const Polynomial period = shorter.failure.value_or(length);
  reader.conditions.require(period - 1);
  const Route repeats = Comparison{pattern, pattern, period}.alike(reader, start, std::nullopt);
  if (repeats.failure) throw words::GivesUp("the least period was not found");
  return {period, pair(repeats.passed, shorter.passed)};
}

Hinted<Polynomial> find_preperiod(words::Reader& reader, const words::Pattern& pattern, const Polynomial& period) {
  const Polynomial from = pattern.head.length() - guess_repeated_end(reader, pattern.head, pattern.tail);
  const Comparison shifted{pattern, pattern, period};
  const Route early = shifted.alike(reader, from, pattern.head.length());
  const auto [is_first, change] = from.is_zero() ? Hinted<bool>{true} : shifted.unlike(reader, from - 1);
  if (early.failure || !is_first) throw words::GivesUp("the least preperiod was not found");
  return {from, pair(early.passed, change)};
}

}  // namespace nimprove::lean
