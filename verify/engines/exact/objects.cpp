// The exact evaluator's sets, words and games. They are built lazily, so that only the parts asked about are computed.
#include <fmt/format.h>

#include "verify/engines/exact/evaluator.hpp"
#include "verify/engines/exact/image.hpp"
#include "verify/engines/exact/library_sets.hpp"
#include "verify/engines/exact/sumset.hpp"
#include "verify/lang/check/derived.hpp"

namespace nimprove::exact {

using lang::Op;
using solver::ValueKind;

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
NumberRange Evaluator::number_range(const Expr& e) {
  if (e.type == lang::Type::number) {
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
      std::vector<NumberRange> ranges;
      ranges.reserve(e.args.size());
      for (const Expr* member : e.args) ranges.push_back(number_range(*member));
      return set_of_ranges(std::move(ranges));
    }
    case Op::image: return image_of(*this, e, e.arg(1));
    case Op::library_set: return library_set(e.text, budget_);
    case Op::selection: {
      std::vector<NumberRange> ranges;
      Number mask = number(e.arg(1));
      for_each(e.arg(0), [&](const Number& member) {
        if (mod(mask, 2) == 1) ranges.push_back({member, member});
        mask = floor_div(mask, 2);
      });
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
    return static_cast<solver::NimValue>(own.small());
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
      return word_of_letter(static_cast<solver::NimValue>(value.small()));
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

}  // namespace nimprove::exact
