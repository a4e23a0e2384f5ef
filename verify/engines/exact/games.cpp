// The exact evaluator's games: from the rules as they are written to a game that can be asked for its values.
#include <fmt/format.h>

#include "verify/engines/exact/evaluator.hpp"
#include "verify/engines/exact/games/kinds.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"

namespace nimprove::exact {

using lang::Op;

namespace {

void require_move(const Number& move, const Span& span) {
  if (move < 1) throw Undefined(span, fmt::format("a move must be at least 1, but this gives {}", move.brief()));
}

}  // namespace

/// A set drops what falls below 0. Where that is written as a move, it is a mistake that must not pass unseen.
void Evaluator::reject_negative_moves(const Expr& set) {
  const Expr& e = lang::meaning(set);
  if (e.op == Op::condition) {
    reject_negative_moves(e.arg(formula(e.arg(0)) ? 1 : 2));
  } else if (e.op == Op::listed || e.op == Op::set_union) {
    for (const Expr* part : e.args) reject_negative_moves(*part);
  } else if (set.type == lang::Type::number || e.op == Op::interval) {
    if (const NumberRange ends = number_range(set.type == lang::Type::number ? set : e); ends.first <= *ends.last)
      require_move(ends.first, set.span);
  } else if (e.op == Op::image) {
    const SetPtr domain = this->set(e.arg(0));
    constexpr int first_few = 64;  // Of an infinite domain. An increasing term is least at the start.
    const auto start = domain->skip(0).value_or(0);
    for_each_member(*(domain->bound() ? domain : intersected(domain, set_of_ranges({{start, start + first_few}}))),
                    budget_, [&](const Number& n) {
                      const Binding binding(*this, e.index, n);
                      try {
                        require_move(number(e.arg(1)), e.arg(1).span);
                      } catch (const Undefined& error) {
                        if (!error.too_large || domain->bound()) throw;
                      }
                    });
  }
}

GamePtr Evaluator::compute_game(const Expr& e) {
  if (e.op == Op::named) return game(e.arg(0));
  if (e.op == Op::condition) return game(e.arg(formula(e.arg(0)) ? 1 : 2));
  return solver::match(
      e.ruleset, [&](const solver::Subtraction& rules) { return subtraction_game(e.arg(0), rules.convention, {}); },
      [&](const solver::Seeded&) { return subtraction_game(e.arg(0), solver::Convention::normal, seed_of(e.arg(1))); },
      [&](const solver::HeapDependent& rules) {
        const auto moves = [this, &e, closure = Closure(*this, e)](const Number& heap) {
          return closure([&] { return moves_at(e, heap); });
        };
        return heap_dependent_game(moves, rules.convention, budget_);
      },
      [&](const solver::Octal& code) { return octal_game(code, budget_); },
      [&](const solver::Grundy&) { return grundy_game(budget_); },
      [&](const solver::Lasker&) { return lasker_game(budget_); });
}

SetPtr Evaluator::valid_moves(const Expr& set) {
  reject_negative_moves(set);
  SetPtr members = this->set(set);
  if (members->contains(0)) require_move(0, set.span);
  return members;
}

SetPtr Evaluator::moves_at(const Expr& game, const Number& heap) {
  const Binding binding(*this, game.index, heap);
  budget_.spend(game.arg(1).cost);
  try {
    return valid_moves(game.arg(1));
  } catch (const Undefined& error) {
    throw Undefined(error.span, fmt::format("{} at the heap {} = {}", error.diagnostic().cause, game.text, heap.str()),
                    error.too_large);
  }
}

solver::Seed Evaluator::seed_of(const Expr& written) {
  const WordPtr letters = word(written);
  const std::uint64_t length = letters->length->natural().value_or(UINT64_MAX);
  budget_.limits().require_memory(length, 4 * sizeof(solver::NimValue), "the seed");
  solver::Seed seed;
  for (; seed.size() < length; budget_.spend()) seed.push_back(letters->at(seed.size()));
  return seed;
}

GamePtr Evaluator::subtraction_game(const Expr& written, solver::Convention convention, solver::Seed seed) {
  const SetPtr members = valid_moves(written);
  if (const auto end = members->bound(); end > 1 << 20) {
    budget_.limits().require_memory(members->count_below(*end, budget_).natural().value_or(UINT64_MAX), sizeof(Number),
                                    "the list of moves");
  }
  std::vector<Number> moves;
  const auto include = [&](const Number& move) {
    if (moves.size() == moves.capacity())
      budget_.limits().require_memory(3 * moves.size(), sizeof(Number), "the list of moves");
    moves.push_back(move);
  };
  bool finite = false;
  try {
    finite = for_each_member(*members, budget_, std::ref(include));
  } catch (const Undecided&) {
    if (members->bound() || !moves.empty() || !least_member(*members, budget_)) throw;
  }
  if (!finite) return endless_game(members, convention, std::move(seed), budget_);
  if (moves.empty()) throw Undefined(written.span, "the set of moves is empty");
  return std::make_shared<SubtractionGame>(std::move(moves), convention, std::move(seed), budget_);
}

}  // namespace nimprove::exact
