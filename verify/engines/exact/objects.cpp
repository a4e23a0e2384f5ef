// The exact evaluator's sets, words and games. They are built lazily, so that only the parts asked about are computed.
#include <fmt/format.h>

#include "verify/engines/exact/analysis/analysis.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/engines/exact/library_sets.hpp"
#include "verify/engines/exact/rules/position_game.hpp"
#include "verify/lang/check/derived.hpp"

namespace nimprove::exact {
namespace {

WordPtr word_of_digits(const std::string& digits) {
  const auto at = [digits](const Number& x) { return static_cast<NimValue>(digits[*x.natural()] - '0'); };
  return std::make_shared<Word>(Word{digits.size(), at, {}});
}

/// There is a word, and only the last may be infinite.
WordPtr concatenated(std::vector<WordPtr> words) {
  std::vector<Number> starts{0};
  for (std::size_t i = 0; i + 1 < words.size(); ++i) starts.push_back(starts.back() + *words[i]->length);
  Word whole;
  if (words.back()->length) whole.length = starts.back() + *words.back()->length;
  whole.periodicity = [start = starts.back(), last = words.back()] {
    const Periodicity tail = last->periodicity();
    return Periodicity{start + tail.preperiod, tail.period};
  };
  whole.at = [starts = std::move(starts), words = std::move(words)](const Number& x) {
    const auto part = static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), x) - starts.begin()) - 1;
    return words[part]->at(x - starts[part]);
  };
  return std::make_shared<Word>(std::move(whole));
}

/// Repeats a finite word `count` times, or a non-empty one for ever if there is no count.
WordPtr repeated(const WordPtr& word, const std::optional<Number>& count) {
  const auto at = [word](const Number& x) { return word->at(mod(x, *word->length)); };
  const auto periodicity = [word] { return Periodicity{0, *word->length}; };
  return std::make_shared<Word>(Word{count ? std::optional(*count * *word->length) : std::nullopt, at, periodicity});
}

void require_move(const Number& move, const Span& span) {
  if (move < 1) throw Undefined(span, fmt::format("a move must be at least 1, but this gives {}", move.brief()));
}

}  // namespace

template <class Compute>
std::shared_ptr<void> Evaluator::kept(const Expr& e, const Compute& compute) {
  // Whatever else depends on a parameter is quickly made again.
  if (!e.closed() || (e.uses_parameters && !e.uses_game)) return compute();
  const auto [place, is_new] = kept_.try_emplace(e.id);
  Kept& entry = place->second;
  if (is_new) {
    lang::visit(e, [&](const Expr& part) {
      if (part.op == Op::parameter && part.index >= entry.parameters.size()) entry.parameters.resize(part.index + 1);
      return part.uses_parameters;
    });
  }
  if (entry.parameters.size() >= instance_.size()) return compute();
  if (!entry.object || !std::equal(entry.parameters.begin(), entry.parameters.end(), instance_.begin())) {
    entry.object.reset();
    std::copy_n(instance_.begin(), entry.parameters.size(), entry.parameters.begin());
    entry.object = compute();
  }
  return entry.object;
}

template <class Object, class Compute>
std::shared_ptr<Object> Evaluator::remembered(const Expr& e, const Compute& compute) {
  const auto make = [&] {
    return kept(e, [&] { return std::const_pointer_cast<std::remove_const_t<Object>>(compute()); });
  };
  if (!worth_remembering(e)) return std::static_pointer_cast<Object>(make());
  if (memo_of(e.id) == 0) remember({e.id, 0, make()});
  return std::static_pointer_cast<Object>(memos_[memo_of(e.id) - 1].object);
}

SetPtr Evaluator::set(const Expr& e) {
  return remembered<const Set>(e, [&] { return compute_set(e); });
}

WordPtr Evaluator::word(const Expr& e) {
  return remembered<const Word>(e, [&] { return compute_word(e); });
}

GamePtr Evaluator::game(const Expr& e) {
  return remembered<SolvedGame>(e, [&] { return compute_game(e); });
}

/// A member of a list, an interval, or all numbers from one on.
Range Evaluator::number_range(const Expr& e) {
  if (e.type == Type::number) {
    const Number member = integer(e, "a member of a set");
    return {member, member};
  }
  const Number first = ceil(number(e.arg(0)));
  return {first, e.op == Op::from ? std::nullopt : std::optional(floor(number(e.arg(1))))};
}

SetPtr Evaluator::compute_set(const Expr& e) {
  switch (e.op) {
    case Op::named: return set(e.arg(0));
    case Op::condition: return set(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::interval:
    case Op::from: return set_of_ranges({number_range(e)});
    case Op::listed: {
      std::vector<Range> ranges;
      ranges.reserve(e.args.size());
      for (const Expr* member : e.args) ranges.push_back(number_range(*member));
      return set_of_ranges(std::move(ranges));
    }
    case Op::image: return image_of(*this, e, e.arg(1));
    case Op::checked_moves: return valid_moves(e.arg(0));
    case Op::library_set: return library_set(e.text, budget_);
    case Op::bits:
    case Op::zeckendorf: {
      Number rest = integer(e.arg(0), "a number that is written in digits");
      if (rest < 0) throw Undefined(e.span, fmt::format("{} is negative, and has no digits", rest.brief()));
      std::vector<Number> weights{1, 2};
      for (; weights.back() <= rest; budget_.spend(weights.size() / 64 + 1))
        weights.push_back(weights.back() + weights[weights.size() - (e.op == Op::bits ? 1 : 2)]);
      std::vector<Range> members;
      for (auto weight = weights.rbegin(); weight != weights.rend(); ++weight) {
        if (*weight > rest) continue;
        members.push_back({*weight, *weight});
        rest -= *weight;
      }
      return set_of_ranges(std::move(members));
    }
    case Op::selection: {
      std::vector<Range> ranges;
      const SetPtr universe = set(e.arg(0));
      Number next = 0;
      for (Number mask = number(e.arg(1)); mask > 0; mask = floor_div(mask, 2), next += 1) {
        const auto member = least_member(*intersected(set_of_ranges({{next, std::nullopt}}), universe), budget_);
        if (!member && lang::is_evidently_infinite(e.arg(0))) throw Undefined(e.arg(0).span, "this set is empty");
        if (!member) break;
        next = *member;
        if (mod(mask, 2) == 1) ranges.push_back({next, next});
      }
      return set_of_ranges(std::move(ranges));
    }
    case Op::where: {
      const auto sides = lang::summands(e);
      if (!sides) return solutions(e, true);
      SetPtr right = set(*sides->second);
      return least_member(*right, budget_) ? sumset(set(*sides->first), std::move(right), budget_) : right;
    }
    case Op::shift: {
      SetPtr base = set(e.arg(0));
      return shifted(std::move(base), integer(e.arg(1), "a shift"));
    }
    case Op::set_union:
    case Op::intersection:
    case Op::difference: {
      std::vector<SetPtr> sets;
      for (const Expr* arg : e.args) sets.push_back(set(*arg));
      if (e.op == Op::set_union) return united(std::move(sets));
      return e.op == Op::intersection ? intersected(sets[0], sets[1]) : without(sets[0], sets[1]);
    }
    case Op::moves: {
      SetPtr moves = game(e.arg(0))->move_set();
      if (!moves) throw Undefined(e.span, "this game has no one set of moves");
      return moves;
    }
    default: break;
  }
  const GamePtr solved = game(e.arg(0));
  const auto test = [this, solved, cold = e.op == Op::cold](const Number& x) {
    PositionGame* const ruled = solved->positions();
    if (ruled != nullptr && !ruled->is_position(tuple_of({&x, 1}))) return false;
    return (value(*solved, ValueKind::outcome, x) == 0) == cold;
  };
  return filtered(set_of_ranges({{0, std::nullopt}}), test,
                  [solved] { return solved->periodicity(ValueKind::outcome); });
}

WordPtr Evaluator::sequence(const Expr& game, ValueKind value_kind) {
  const GamePtr solved = this->game(game);
  const auto letter = [this, solved, value_kind](const Number& x) {
    const Number own = value(*solved, value_kind, x);
    if (own > UINT32_MAX) throw Undecided("a letter is above 2^32");
    return static_cast<NimValue>(own.small());
  };
  return std::make_shared<Word>(
      Word{std::nullopt, letter, [solved, value_kind] { return solved->periodicity(value_kind); }});
}

WordPtr Evaluator::concat_over(const Expr& e) {
  constexpr std::size_t bytes_per_node = 256;
  std::vector<WordPtr> words{word_of_digits("")};
  const std::uint64_t before = budget_.used();
  for_each(e.arg(0), [&](const Number& member) {
    budget_.spend(e.arg(1).cost);
    budget_.limits().require_memory(budget_.used() - before, bytes_per_node, "the parts of a word");
    const Binding binding(*this, e.index, member);
    words.push_back(word(e.arg(1)));
  });
  return concatenated(std::move(words));
}

WordPtr Evaluator::compute_word(const Expr& e) {
  switch (e.op) {
    case Op::named: return word(e.arg(0));
    case Op::condition: return word(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::digits: return word_of_digits(e.text);
    case Op::sequence: return sequence(e.arg(0));
    case Op::outcomes: return sequence(e.arg(0), ValueKind::outcome);
    case Op::concat_over: return concat_over(e);
    case Op::letter: {
      const Number value = integer(e.arg(0), "a letter");
      if (value < 0) throw Undefined(e.span, fmt::format("the letter {} is negative", value.brief()));
      if (value > lang::max_letter) throw Undecided("a letter is above 10^9");
      const auto at = [letter = static_cast<NimValue>(value.small())](const Number&) { return letter; };
      return std::make_shared<Word>(Word{1, at, {}});
    }
    case Op::concat: {
      std::vector<WordPtr> words;
      for (const Expr* arg : e.args) words.push_back(word(*arg));
      return concatenated(std::move(words));
    }
    default: break;
  }
  const WordPtr block = word(e.arg(0));
  if (e.op == Op::forever) {
    if (*block->length == 0) throw Undefined(e.span, "an empty word cannot repeat for ever");
    return repeated(block, std::nullopt);
  }
  const Number count = integer(e.arg(1), "a repeat count");
  if (count < 0) throw Undefined(e.span, fmt::format("the repeat count {} is negative", count.brief()));
  return repeated(block, count);
}

/// A set drops what falls below 0. Where that is written as a move, it is a mistake that must not pass unseen.
void Evaluator::reject_negative_moves(const Expr& set) {
  const Expr& e = lang::meaning(set);
  if (e.op == Op::condition) {
    reject_negative_moves(e.arg(formula(e.arg(0)) ? 1 : 2));
  } else if (e.op == Op::listed || e.op == Op::set_union) {
    for (const Expr* part : e.args) reject_negative_moves(*part);
  } else if (set.type == Type::number || e.op == Op::interval) {
    if (const Range ends = number_range(set.type == Type::number ? set : e); ends.low <= *ends.high)
      require_move(ends.low, set.span);
  } else if (e.op == Op::image) {
    meet_negative_members(*this, e, [&](const Number& move) { require_move(move, e.arg(1).span); });
  }
}

GamePtr Evaluator::compute_game(const Expr& e) {
  if (e.op == Op::named) return game(e.arg(0));
  if (e.op == Op::condition) return game(e.arg(formula(e.arg(0)) ? 1 : 2));
  return solver::match(
      e.ruleset, [&](const solver::Subtraction& rules) { return subtraction_game(e.arg(0), rules.convention, {}); },
      [&](const solver::Seeded&) { return subtraction_game(e.arg(0), solver::Convention::normal, seed_of(e.arg(1))); },
      [&](const solver::ByRules&) { return ruled_game(*this, e); });
}

SetPtr Evaluator::valid_moves(const Expr& set) {
  reject_negative_moves(set);
  SetPtr members = this->set(set);
  if (members->contains(0)) require_move(0, set.span);
  return members;
}

solver::Seed Evaluator::seed_of(const Expr& written) {
  const WordPtr letters = word(written);
  const std::uint64_t length = letters->length->natural().value_or(UINT64_MAX);
  budget_.limits().require_memory(length, 4 * sizeof(NimValue), "the seed");
  solver::Seed seed;
  for (; seed.size() < length; budget_.spend()) seed.push_back(letters->at(seed.size()));
  return seed;
}

GamePtr Evaluator::subtraction_game(const Expr& written, solver::Convention convention, solver::Seed seed) {
  const SetPtr members = valid_moves(written);
  GamePtr game = exact::subtraction_game(members, convention, std::move(seed), budget_);
  if (!game) throw Undefined(written.span, "the set of moves is empty");
  return game;
}

}  // namespace nimprove::exact
