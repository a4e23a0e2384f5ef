// The rules about nim-values. Each g(y) is an unknown. What is known of it comes from the mex rule, or from statements
// that were established earlier.
#include <fmt/format.h>

#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

using solver::Convention;

/// What the mex rule needs to know of a convention.
struct Ending {
  bool has_negative_heaps;  // If so, every move is legal from a heap of 1 or more, and other heaps have the value 0.
  int value_without_moves;
};

Ending ending_of(Convention convention) {
  switch (convention) {
    case Convention::normal: return {.has_negative_heaps = false, .value_without_moves = 0};
    case Convention::misere: return {.has_negative_heaps = false, .value_without_moves = 1};
    case Convention::sink: return {.has_negative_heaps = true, .value_without_moves = 0};
  }
  solver::invariant_broken("the convention is known", __func__);
}

/// The letters that the seed may have at a negative heap. Where the seed is defined, one of their cases holds.
Letter seed_letter(Context& c, const SymbolicGame& game, const Poly& heap) {
  return c.collect([&] { return letter(c, *game.seed, heap + game.depth); }).value;
}

/// How many of the nim-values have had their descriptions.
struct Described {
  std::size_t count = 0;
};

/// Returns whether the description is about the game and has an encoding.
bool apply_description(Context& c, const Part& description, const NimValue& occurrence) {
  try {
    const auto same = [&](const Expr* game) {
      return game->closed() && c.collect([&] { return rules(c, *game); }).value == occurrence.game;
    };
    if (std::ranges::none_of(description.games(), same)) return false;
    const Expr& leaf = *description.leaf;
    const auto known = c.collect([&] {
      Formula applies = c.problem.nonnegative(occurrence.heap);
      for (const Step& step : description.steps) {
        applies = applies & (step.kind == Step::Kind::assume ? formula(c, *step.expr) : !formula(c, *step.expr));
      }
      return implies(applies, instance(c, description.claim(), occurrence.heap));
    });
    // The statement is true, but its encoding says so only where that is defined, which may be in fewer places.
    c.grant(implies(known.defined, known.value),
            fmt::format("established: {}, at {}", leaf.span.brief(), c.problem.show(occurrence.heap)));
    c.problem.record({use::Description{&leaf, occurrence.heap}, {occurrence.value}});
    if (description.statement) c.outline.rests_on.insert(*description.statement);
    return true;
  } catch (const OutsideFragment&) {
    return false;
  }
}

}  // namespace

SymbolicGame rules(Context& c, const Expr& game) {
  const Expr& e = lang::meaning(game);
  if (e.op == Op::condition) throw OutsideFragment(e, "the moves must be a list of at most 64 terms");
  // The rules below take each option to be the heap less a move, so that a value is at most the number of moves.
  SymbolicGame found = solver::match(
      e.ruleset,
      [&](const solver::Subtraction& own) { return SymbolicGame{.convention = own.convention, .written = &game}; },
      [&](const solver::Seeded&) {
        if (!e.arg(1).closed()) throw OutsideFragment(e.arg(1), "a seed may depend on the parameters only");
        return SymbolicGame{{}, Convention::normal, &game, e.args[1], *length(c, e.arg(1))};
      },
      [&](const auto&) -> SymbolicGame {
        throw OutsideFragment(e, fmt::format("there is no rule for {}", described(e.ruleset)));
      });
  const auto moves = candidates(c, e.arg(0), true);
  if (!moves) throw OutsideFragment(e, "the moves must be a list of at most 64 terms");
  const std::set<Poly> distinct(moves->begin(), moves->end());
  found.moves.assign(distinct.begin(), distinct.end());
  c.require(is_valid(found));
  return found;
}

Formula is_valid(const SymbolicGame& game) {
  std::vector<Formula> positive{truth(!game.moves.empty())};
  for (const Poly& move : game.moves) positive.push_back(above(move, 0));
  return all_of(positive);
}

Poly nim_value(Context& c, const SymbolicGame& game, const Poly& heap) {
  for (const NimValue& known : nim_values(c)) {
    if (known.heap == heap && known.game == game) return known.value;
  }
  Poly value = c.problem.opaque("g", fmt::format("g({})", c.problem.show(heap)), true);
  c.problem.define(at_most(value, Number(game.moves.size())));
  if (ending_of(game.convention).has_negative_heaps) c.problem.define(implies(at_most(heap, 0), equal(value, 0)));
  c.problem.record({use::NimValue{game.written, heap, value}});
  nim_values(c).push_back({game, heap, value});
  return value;
}

Poly asked_nim_value(Context& c, const SymbolicGame& game, const Poly& heap) {
  if (!ending_of(game.convention).has_negative_heaps) c.require(c.problem.nonnegative(heap + game.depth));
  Poly value = nim_value(c, game, heap);
  const Formula in_seed = game.seed == nullptr ? truth(false) : !c.problem.nonnegative(heap);
  if (in_seed.is(false)) return value;
  for (const auto& [own, where] : seed_letter(c, game, heap)) value = c.problem.choose(in_seed & where, own, value);
  return value;
}

void apply_mex_rule(Context& c, const NimValue& occurrence) {
  const auto& [game, heap, value] = occurrence;
  const auto [sinks, value_without_moves] = ending_of(game.convention);
  std::vector<Formula> legal;
  std::vector<Poly> options;
  for (const Poly& move : game.moves) {
    legal.push_back(sinks ? above(heap, 0) : at_least(heap, move));
    options.push_back(legal.back().is(false) ? 0 : nim_value(c, game, heap - move));
  }
  std::vector<std::pair<Poly, Formula>> landings;  // A value of the seed, and when a move leads to it.
  for (const Poly& move : game.seed == nullptr ? std::vector<Poly>() : game.moves) {
    const Formula lands = above(move, heap) & at_least(heap + game.depth, move);
    for (const auto& [own, where] : seed_letter(c, game, heap - move)) landings.emplace_back(own, lands & where);
  }
  std::vector<Formula> rule;
  Formula lower_reached;
  for (Number mex = 0; mex <= game.moves.size(); mex += 1) {
    std::vector<Formula> reaches;
    for (std::size_t i = 0; i < options.size(); ++i) reaches.push_back(legal[i] & equal(options[i], mex));
    for (const auto& [own, lands] : landings) reaches.push_back(lands & equal(own, mex));
    const Formula reached = any_of(reaches);
    rule.push_back(iff(equal(value, mex), lower_reached & !reached));
    lower_reached = lower_reached & reached;
  }
  const Formula ended = value_without_moves != 0 ? !any_of(legal) : truth(false);
  const Formula has_seed =
      game.seed == nullptr ? truth(true) : c.collect([&] { return length(c, *occurrence.game.seed); }).defined;
  c.grant(implies(is_valid(game) & has_seed & c.problem.nonnegative(heap),
                  implies(ended, equal(value, value_without_moves)) & implies(!ended, all_of(rule))),
          "the mex rule at " + c.problem.show(heap));
  c.problem.record({use::Mex{game.written, heap}, {value}});
  c.outline.note("The nim-value of a heap is the mex of the values of its options.");
}

/// A complete description implies it, and so the facts are spared where there is one.
void apply_congruence(Context& c) {
  constexpr std::size_t most = 40;
  const std::vector<NimValue>& all = nim_values(c);
  if (all.size() > most || std::ranges::any_of(c.setting->known, &Part::is_complete)) return;
  for (auto a = all.begin(); a != all.end(); ++a) {
    for (auto b = all.begin(); b != a; ++b) {
      if (a->game != b->game) continue;
      c.problem.define(implies(equal(a->heap, b->heap), equal(a->value, b->value)));
      c.problem.record({use::EqualHeaps{a->game.written, a->heap, b->heap}, {a->value, b->value}});
    }
  }
}

void apply_descriptions(Context& c) {
  // Applying one may ask about other games at the same heap, so the list can grow.
  for (std::size_t& done = c.state<Described>().count; done < nim_values(c).size();) {
    const NimValue occurrence = nim_values(c)[done++];
    const auto suffices = [&](const Part& known) {
      return known.is_complete() && known.steps.empty() && apply_description(c, known, occurrence);
    };
    if (std::ranges::any_of(c.setting->known, suffices)) continue;
    bool complete = false;
    for (const Part& known : c.setting->known)
      complete |= apply_description(c, known, occurrence) && known.is_complete();
    if (!complete && c.doubt.empty() && c.leaf != nullptr) {
      c.doubt = fmt::format(
          "'{}' needs the nim-values, and no earlier statement has established them; state them first, "
          "with classes(...), sequence = WORD or forall x: g(x) = FORMULA",
          c.leaf->span.brief());
    }
  }
}

}  // namespace nimprove::arithmetic
