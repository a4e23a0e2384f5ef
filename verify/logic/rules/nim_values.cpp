// The rules about nim-values. Each g(y) is an unknown. What is known of it comes from the mex rule, or from statements
// that were established earlier.
#include <fmt/format.h>

#include "verify/logic/encoder.hpp"

namespace nimprove::logic {

using solver::Convention;

Encoder::Ending Encoder::ending_of(Convention convention) {
  switch (convention) {
    case Convention::normal: return {.has_negative_heaps = false, .value_without_moves = 0};
    case Convention::misere: return {.has_negative_heaps = false, .value_without_moves = 1};
    case Convention::sink: return {.has_negative_heaps = true, .value_without_moves = 0};
  }
  solver::invariant_broken("the convention is known", __func__);
}

Encoder::SymbolicGame Encoder::rules(const Expr& game) {
  const Expr& e = lang::meaning(game);
  const auto moves = e.op == lang::Op::game ? candidates(e.arg(0), true) : std::nullopt;
  if (!moves) throw OutsideFragment(e, "the moves must be a list of at most 64 terms");
  const std::set<Poly> distinct(moves->begin(), moves->end());
  // The rules below take each option to be the heap less a move, so that a value is at most the number of moves.
  SymbolicGame found = solver::match(e.ruleset, [&](const solver::Subtraction& ruleset) {
    return SymbolicGame{{distinct.begin(), distinct.end()}, ruleset.convention};
  });
  require(is_valid(found));
  return found;
}

Formula Encoder::is_valid(const SymbolicGame& game) {
  std::vector<Formula> positive{truth(!game.moves.empty())};
  for (const Poly& move : game.moves) positive.push_back(above(move, 0));
  return all_of(positive);
}

Poly Encoder::nim_value(const SymbolicGame& game, const Poly& heap) {
  for (const NimValue& known : nim_values_) {
    if (known.heap == heap && known.game == game) return known.value;
  }
  Poly value = problem_.add({"g", fmt::format("g({})", problem_.show(heap)), meaning::Opaque{}, true, true});
  problem_.define(at_most(value, Number(game.moves.size())));
  if (ending_of(game.convention).has_negative_heaps) problem_.define(implies(at_most(heap, 0), equal(value, 0)));
  nim_values_.push_back({game, heap, value});
  return value;
}

void Encoder::apply_mex_rule(const NimValue& occurrence) {
  const auto& [game, heap, value, described] = occurrence;
  const auto [sinks, value_without_moves] = ending_of(game.convention);
  std::vector<Formula> legal;
  std::vector<Poly> options;
  for (const Poly& move : game.moves) {
    legal.push_back(sinks ? above(heap, 0) : at_least(heap, move));
    options.push_back(legal.back().is(false) ? 0 : nim_value(game, heap - move));
  }
  std::vector<Formula> rule;
  Formula lower_reached;
  for (Number mex = 0; mex <= game.moves.size(); mex += 1) {
    std::vector<Formula> reaches;
    for (std::size_t i = 0; i < options.size(); ++i) reaches.push_back(legal[i] & equal(options[i], mex));
    const Formula reached = any_of(reaches);
    rule.push_back(iff(equal(value, mex), lower_reached & !reached));
    lower_reached = lower_reached & reached;
  }
  const Formula ended = value_without_moves != 0 ? !any_of(legal) : truth(false);
  grant(implies(is_valid(game) & problem_.nonnegative(heap),
                implies(ended, equal(value, value_without_moves)) & implies(!ended, all_of(rule))),
        "the mex rule at " + problem_.show(heap));
  outline_.note("The nim-value of a heap is the mex of the values of its options.");
}

/// Returns whether the description is about the game and has an encoding.
bool Encoder::apply_description(const Part& description, const NimValue& occurrence) {
  try {
    const auto same = [&](const Expr* game) {
      return game->closed() && collect([&] { return rules(*game); }).value == occurrence.game;
    };
    if (std::ranges::none_of(description.games(), same)) return false;
    const Expr& leaf = *description.leaf;
    const auto known = collect([&] {
      Formula applies = problem_.nonnegative(occurrence.heap);
      for (const Step& step : description.steps) {
        applies = applies & (step.kind == Step::Kind::assume ? formula(*step.expr) : !formula(*step.expr));
      }
      return implies(applies,
                     instance(leaf.op == lang::Op::negation ? lang::meaning(leaf.arg(0)) : leaf, occurrence.heap));
    });
    // The statement is true, but its encoding says so only where that is defined, which may be in fewer places.
    grant(implies(known.defined, known.value),
          fmt::format("established: {}, at {}", leaf.span.brief(), problem_.show(occurrence.heap)));
    if (description.statement) outline_.rests_on.insert(*description.statement);
    return true;
  } catch (const OutsideFragment&) {
    return false;
  }
}

void Encoder::apply_descriptions() {
  // Applying one may ask about other games at the same heap, so the list can grow.
  for (std::size_t i = 0; i < nim_values_.size(); ++i) {
    if (std::exchange(nim_values_[i].described, true)) continue;
    const NimValue occurrence = nim_values_[i];
    const auto suffices = [&](const Part& known) {
      return known.is_complete() && known.steps.empty() && apply_description(known, occurrence);
    };
    if (std::ranges::any_of(setting_->known, suffices)) continue;
    bool complete = false;
    for (const Part& known : setting_->known) complete |= apply_description(known, occurrence) && known.is_complete();
    if (!complete && doubt_.empty() && leaf_ != nullptr) {
      doubt_ = fmt::format(
          "'{}' needs the nim-values, and no earlier statement has established them; state them first, "
          "with classes(...), sequence = WORD or forall x: g(x) = FORMULA",
          leaf_->span.brief());
    }
  }
}

/// Equal heaps have equal values. A complete description implies this, and so the facts are spared where there is one.
void Encoder::apply_congruence() {
  constexpr std::size_t most = 40;
  if (nim_values_.size() > most || std::ranges::any_of(setting_->known, &Part::is_complete)) return;
  for (auto a = nim_values_.begin(); a != nim_values_.end(); ++a) {
    for (auto b = nim_values_.begin(); b != a; ++b) {
      if (a->game == b->game) problem_.define(implies(equal(a->heap, b->heap), equal(a->value, b->value)));
    }
  }
}

}  // namespace nimprove::logic
