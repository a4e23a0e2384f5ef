// The words and games of a case. A game is solved by a word that passes the check against its mex rule.
#include <algorithm>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/engines/words/periods.hpp"

namespace nimprove::words {
namespace {

using lang::meaning;
using lang::Op;
using solver::ValueKind;

constexpr std::size_t longest_block = 1 << 20;
constexpr std::size_t most_items = 100'000;

/// How many loops deep a word is, at most.
int depth_of(const Expr& word) {
  int deepest = 0;
  for (const Expr* part : word.args) {
    if (part->type == lang::Type::word) deepest = std::max(deepest, depth_of(*part));
  }
  const bool is_loop = word.op == Op::concat_over || (word.op == Op::repeat && meaning(word.arg(0)).op != Op::digits &&
                                                      meaning(word.arg(0)).op != Op::letter);
  return deepest + (is_loop ? 1 : 0);
}

/// The letters of a word that has a fixed, modest number of them.
std::optional<Letters> fixed_letters(const Word& word) {
  Letters letters;
  for (const Item& item : word.items()) {
    if (!item.is_run() || !item.lift().is_zero() || !item.count().is_constant()) return std::nullopt;
    const Number copies = item.count().constant();
    if (copies < 0 || copies * item.letters().size() + letters.size() > longest_block) return std::nullopt;
    for (int i = 0; i < copies; ++i) letters += item.letters();
  }
  return letters.empty() ? std::nullopt : std::optional(std::move(letters));
}

/// A word is cut into cases by the lengths of its blocks. So one of more letters than this is read as copies of its
/// shortest block, and "0101...01" costs no more cases than "01".
constexpr std::size_t longest_plain_literal = 256;

Word literal_word(const std::string& digits) {
  Letters letters;
  for (const char digit : digits) letters += static_cast<char32_t>(digit - '0');
  if (letters.empty()) return {};
  const std::size_t block = letters.size() > longest_plain_literal ? least_shift(digits) : letters.size();
  Word word(Item(letters.substr(0, block), Number(letters.size() / block)));
  if (letters.size() % block != 0) word.append(Item(letters.substr(0, letters.size() % block)));
  return word;
}

std::optional<ValueKind> kind_of_sequence(const Expr& e) {
  if (e.op == Op::sequence) return ValueKind::nim;
  return e.op == Op::outcomes ? std::optional(ValueKind::outcome) : std::nullopt;
}

}  // namespace

std::optional<WordEquation> word_equation_in(const Expr& formula) {
  const Expr& e = meaning(formula);
  if (e.op != Op::word_equal) return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    const Expr& sequence = meaning(e.arg(side));
    const std::optional<ValueKind> kind = kind_of_sequence(sequence);
    if (kind && !e.arg(1 - side).uses_game) return {{sequence.args[0], *kind, e.args[1 - side]}};
  }
  return std::nullopt;
}

Item CaseEvaluator::repeated(const Expr& block, Polynomial count) {
  Word body = spell(block);
  if (meaning(block).op == Op::digits && body.items().size() == 1)
    return body.items()[0].with_count(count * body.items()[0].count());
  if (std::optional<Letters> letters = fixed_letters(body)) return Item(std::move(*letters), std::move(count));
  if (body.items().size() == 1 && body.items()[0].is_run() && body.items()[0].count() == 1)
    return body.items()[0].with_count(std::move(count));
  const Variable variable = body.free_variable();
  if (degree(body.support(), variable) > 0) throw beyond_words(block);  // It belongs to a loop further out.
  return {std::move(body), variable, std::move(count)};
}

/// The word is defined only if it is well-formed.
Word CaseEvaluator::spell(const Expr& e) {
  conditions_.spend();
  Word word;
  switch (e.op) {
    case Op::named: return spell(e.arg(0));
    case Op::condition: return spell(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::digits: return literal_word(e.text);
    case Op::letter: {
      Polynomial letter = integer(e.arg(0));
      if (!letter.is_constant() || letter < 0 || letter > lang::max_letter)
        return Word(Item({0}, 1, std::move(letter)));
      return Word(Item({static_cast<char32_t>(letter.constant().small())}));
    }
    case Op::concat:
      for (const Expr* part : e.args) word.append(spell(*part));
      if (word.items().size() > most_items) throw beyond_words(e);
      return word;
    case Op::repeat: return Word(repeated(e.arg(0), integer(e.arg(1))));
    case Op::concat_over: {
      if (meaning(e.arg(0)).op != Op::interval) {
        std::vector<Polynomial> values = members(e.arg(0));
        std::ranges::sort(values, [&](const Polynomial& a, const Polynomial& b) { return conditions_.less(a, b); });
        for (Polynomial& value : values) {
          const Binding binding(*this, e.index, std::move(value));
          word.append(spell(e.arg(1)));
        }
        return word;
      }
      auto [first, end] = listed_range(meaning(e.arg(0)));
      // Ends that depend on an outer loop cannot be compared here. `require_well_formed` sees to the count.
      if (!first.is_plainly_nonnegative() && conditions_.less(first, 0)) first = 0;
      const Polynomial count = *end - first;
      if (!has_bound_variable(count.support()) && conditions_.less(count, 0)) return word;
      const Variable variable = first_bound + depth_of(e.arg(1));
      // A loop further out has the same variable if this word stands in one of its formulas.
      const auto has_it = [&](const auto& bound) { return bound.second.has(variable); };
      if (variable >= first_index || std::ranges::any_of(variables_, has_it)) throw beyond_words(e);
      const Binding binding(*this, e.index, first + Polynomial::of(variable));
      return Word(Item(spell(e.arg(1)), variable, count));
    }
    default: throw beyond_words(e);
  }
}

Word CaseEvaluator::finite_word(const Expr& e) {
  Word word = spell(e);
  require_well_formed(word, conditions_);
  return word;
}

Pattern CaseEvaluator::infinite_word(const Expr& e) {
  if (const std::optional<ValueKind> kind = kind_of_sequence(e)) return solved(e.arg(0), *kind).pattern;
  if (e.op == Op::named) return infinite_word(e.arg(0));
  if (e.op == Op::condition) return infinite_word(e.arg(formula(e.arg(0)) ? 1 : 2));
  if (e.op == Op::forever) {
    Pattern pattern{{}, repeated(e.arg(0), 1)};
    require_well_formed(pattern, conditions_);
    return pattern;
  }
  NIMPROVE_ASSERT(e.op == Op::concat, "no other operation makes an infinite word");
  Word head;
  for (std::size_t i = 0; i + 1 < e.args.size(); ++i) head.append(finite_word(e.arg(i)));
  Pattern rest = infinite_word(*e.args.back());
  head.append(rest.head);
  return {std::move(head), std::move(rest.tail)};
}

std::optional<Polynomial> CaseEvaluator::first_difference_of_words(const Expr& e) {
  if (e.op == Op::starts_with) {
    const Rules game = rules(e.arg(0), ValueKind::nim);
    const Word word = finite_word(e.arg(1));
    return first_wrong_heap(reader_, word, game, word.length()).value;
  }
  if (const std::optional<WordEquation> said = word_equation_in(e); said && e.closed()) {
    Rules game;
    std::optional<Pattern> pattern;
    std::optional<Polynomial> wrong;
    once([&] {
      game = rules(*said->game, said->kind);
      pattern = infinite_word(*said->word);
      wrong = check(game, *pattern).value;
    });
    if (pattern && !wrong && place_of(game) == checked_.size())
      checked_.push_back({std::move(game), std::move(*pattern)});
    return wrong;
  }
  if (e.arg(0).type == lang::Type::infinite_word) {
    const Pattern left = infinite_word(e.arg(0));
    return first_difference(reader_, left, 0, infinite_word(e.arg(1)), 0, std::nullopt);
  }
  const Word left = finite_word(e.arg(0));
  const Word right = finite_word(e.arg(1));
  const Polynomial& shared = conditions_.less(left.length(), right.length()) ? left.length() : right.length();
  if (auto difference = first_difference(reader_, left, 0, right, 0, shared)) return difference;
  return conditions_.equal(left.length(), right.length()) ? std::nullopt : std::optional(shared);
}

void CaseEvaluator::add_moves(const Expr& set, std::vector<MoveRange>& moves) {
  const auto add = [&](const Polynomial& first, const Polynomial& end) {
    if (!conditions_.less(first, end)) return;
    if (conditions_.less(first, 1)) throw undefined(set);
    const Polynomial width = end - first;
    if (!width.is_constant() || width + moves.size() > most_single_moves / 2) return moves.push_back({first, end - 1});
    for (Polynomial move = first; move < end; move += 1) moves.push_back({move, move});
  };
  const Expr& e = meaning(set);
  if (e.op == Op::condition) return add_moves(e.arg(formula(e.arg(0)) ? 1 : 2), moves);
  if (e.op == Op::set_union) {
    for (const Expr* part : e.args) add_moves(*part, moves);
  } else if (e.op == Op::listed || e.op == Op::interval || e.op == Op::moves || e.op == Op::image) {
    for (const auto& [first, end] : cover(e)) {  // If it is finite, it holds nothing else.
      if (!end) throw beyond_words(e);
      add(first, *end);
    }
  } else {
    for (const Polynomial& move : members(e)) add(move, move + 1);
  }
}

Rules CaseEvaluator::rules(const Expr& game, ValueKind kind) {
  const Expr& e = meaning(game);
  if (e.op == Op::condition) return rules(e.arg(formula(e.arg(0)) ? 1 : 2), kind);
  Rules found = solver::match(
      e.ruleset,
      [&](const solver::Subtraction& own) {
        return Rules{{}, own.convention, kind};
      },
      [&](const solver::Seeded&) {
        if (!e.arg(1).closed()) throw beyond_words(e.arg(1));
        return Rules{{}, solver::Convention::normal, kind, finite_word(e.arg(1))};
      },
      [&](const auto&) -> Rules { throw GivesUp("words are not checked for " + std::string(described(e.ruleset))); });
  add_moves(e.arg(0), found.moves);
  if (found.moves.empty()) throw undefined(e);
  found.sort();
  return found;
}

CheckedWord& CaseEvaluator::solved(const Expr& game, ValueKind kind) {
  if (!game.closed()) throw beyond_words(game);
  if (const auto known = games_.find({game.id, kind}); known != games_.end()) return *known->second;
  Rules own;
  once([&] { own = rules(game, kind); });
  CheckedWord& word = solve(own);
  games_[{game.id, kind}] = &word;
  return word;
}

Polynomial CaseEvaluator::value(const Expr& game, ValueKind kind, const Polynomial& heap) {
  return reader_.letter(solved(game, kind).pattern, heap, tracks_).value;
}

Polynomial CaseEvaluator::about_game(const Expr& e) {
  const bool of_outcomes = e.op == Op::outcome_period || e.op == Op::outcome_preperiod;
  CheckedWord& game = solved(e.arg(0), of_outcomes ? ValueKind::outcome : ValueKind::nim);
  if (e.op == Op::nim_value) {
    const Polynomial heap = integer(e.arg(1));
    if (!conditions_.less(heap, 0)) return value(e.arg(0), ValueKind::nim, heap);
    const Rules own = rules(e.arg(0), ValueKind::nim);
    if (own.passes_zero()) return 0;
    if (conditions_.less(heap + own.seed.length(), 0)) throw undefined(e);
    return reader_.letter(own.seed, heap + own.seed.length(), tracks_).value;
  }
  if (e.op == Op::saltus) return 0;  // The word repeats.
  const Polynomial& period = period_of(game);
  if (e.op == Op::period || e.op == Op::outcome_period) return period;
  return least_preperiod(reader_, game.pattern, period).value;
}

}  // namespace nimprove::words
