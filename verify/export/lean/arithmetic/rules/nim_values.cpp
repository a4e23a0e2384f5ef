// The mex rule, and what earlier statements and the induction hypothesis say of nim-values.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

Term value_at(const Symbol& game, const Term& heap) { return apply(game, Sort::integer, heap); }

/// As `normal_rule`, `misere_rule`, `sink_rule` and `after_rule` unfold, at the heap `x` and the value `y`.
Premise mex_rule(Translator& translator, const Symbol& values) {
  const Symbol::Game& game = *values.game;
  const Term heap = variable(translator.fresh());
  const Term option = variable(translator.fresh());
  const Term j = the_y();
  const Term zero = numeral(0);
  const Term own = apply(values, Sort::natural, heap);
  const auto some_move = [&](const auto& test) {
    std::vector<Term> each;
    std::ranges::transform(game.moves, std::back_inserter(each), test);
    return unfolded(Kind::disjunction, each);
  };
  Term reached = some_move([&](const Term& move) {
    return below(zero, move) &
           bind(Kind::given, option->id, {heap - move, equal(apply(values, Sort::natural, option), j)});
  });
  const auto mex = [&] {
    return implies(equal(own, j), deny(reached)) & implies(at_most(zero, j), implies(below(j, own), reached));
  };
  if (game.seed) {
    const auto lands_in_seed = [&](const Term& move) {
      const Term place = heap - move + as_integer(make(Kind::group, {game.seed->length}));
      return below(heap, move) &
             bind(Kind::given, option->id, {place, equal(apply(*game.seed->symbol, Sort::natural, option), j)});
    };
    reached = reached | some_move(lands_in_seed);
    return {whenever(heap->id, the_x(), mex()),
            fmt::format("fun x j _ => after_rule {} {} x.toNat j", game.seed->measure, game.moves_text)};
  }
  Term rule;
  switch (game.convention) {
    case solver::Convention::normal: rule = mex(); break;
    case solver::Convention::misere: {
      const Term movable = some_move([&](const Term& move) { return below(zero, move) & at_most(move, heap); });
      rule = implies(deny(movable), equal(own, numeral(1))) & implies(movable, mex());
      break;
    }
    case solver::Convention::sink:
      reached = reached | (some_move([&](const Term& move) { return below(heap, move); }) & equal(j, zero));
      rule = implies(equal(heap, zero), equal(own, zero)) & implies(below(zero, heap), mex());
      break;
  }
  return {whenever(heap->id, the_x(), rule),
          fmt::format("fun x j _ => {}_rule {} x.toNat j", name_of(game.convention).keyword, game.moves_text)};
}

void take_congruence(RuleReplay& replay, const Symbol& game, const Poly& first, const Poly& second) {
  replay.take({implies(equal(the_x(), the_y()), equal(value_at(game, the_x()), value_at(game, the_y()))),
               fmt::format("fun _ _ same => congrArg (fun z : Int => Int.ofNat (({}) z.toNat 0)) same", game.text)},
              first, second);
}

}  // namespace

void name_variables(RuleReplay& replay, const use::NimValue& value) {
  replay.dictionary().define(value.value, replay.translator().values_of(*value.game), value.heap);
}

void take_instances(RuleReplay& replay, const use::Mex& mex) {
  const Symbol& game = replay.translator().values_of(*mex.game);
  const Premise rule = mex_rule(replay.translator(), game);
  for (std::size_t j = 0; j <= game.game->moves.size(); ++j) replay.take(rule, mex.heap, Number(j));
}

void take_instances(RuleReplay& replay, const use::EqualHeaps& pair) {
  take_congruence(replay, replay.translator().values_of(*pair.game), pair.first, pair.second);
}

void take_instances(RuleReplay& replay, const use::Description& description) {
  for (const auto& [leaf, premise] : replay.known().descriptions) {
    if (leaf == description.leaf) replay.take(premise, description.heap);
  }
}

void take_instances(RuleReplay& replay, const use::Induction& induction) {
  for (const Premise& hypothesis : replay.induction_hypotheses) replay.take(hypothesis, induction.option);
}

void explain_nim_value(RuleReplay& replay, const Application& value) {
  const Symbol& symbol = *value.symbol;
  const Term own = value_at(symbol, the_x());
  const std::string moves = "(List.map Int.toNat " + symbol.game->moves_text + ")";
  replay.take({at_most(own, whole(Number(symbol.game->moves.size()))),
               fmt::format("fun x _ => Int.ofNat_le.2 (grundy_le {} {} x.toNat (Nat.succ_pos _))",
                           symbol.game->convention_text, moves)},
              value.x);
  if (solver::boundary_of(symbol.game->convention).moves_pass_zero)
    replay.take({implies(at_most(the_x(), whole(0)), equal(own, whole(0))), "fun x _ => sunk " + moves + " x"},
                value.x);

  // The rules may know this heap as another polynomial.
  const Dictionary& dictionary = replay.dictionary();
  std::set<Poly> heaps;
  for (const use::NimValue* known : replay.uses<use::NimValue>()) {
    if (dictionary.application(symbol, known->heap, 0) != nullptr) heaps.insert(dictionary.expanded(known->heap));
  }
  if (heaps.contains(value.x)) return;
  if (const Poly usual = dictionary.usual(value.x); heaps.contains(usual)) heaps = {usual};
  for (const Poly& heap : heaps) take_congruence(replay, symbol, value.x, heap);
}

}  // namespace nimprove::lean::rules
