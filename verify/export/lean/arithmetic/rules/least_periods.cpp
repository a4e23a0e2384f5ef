// Least periods and preperiods.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

/// The nim-values or the outcomes of a game, in Lean.
struct Sequence {
  const Symbol* symbol;
  std::string text;
  Term period, preperiod;

  /// As `Agrees` unfolds.
  [[nodiscard]] Term agrees(const Term& heap, const Term& shift) const {
    return equal(apply(*symbol, Sort::integer, heap + shift), apply(*symbol, Sort::integer, heap));
  }
};

Sequence sequence_of(Translator& translator, const use::LeastPeriods& least) {
  const Symbol& values = translator.values_of(*least.game);
  Sequence made{&values, translator.game(*least.game).at(atom),
                translator.least_period(*least.game, least.outcomes, true).term,
                translator.least_period(*least.game, least.outcomes, false).term};
  if (!least.outcomes) return made;
  made.symbol = &translator.symbol(Sort::natural, "fun (x _ : Nat) => outcomes " + made.text + " x", [&](Symbol& own) {
    const Term heap = variable(translator.fresh());
    const Term is_cold = equal(apply(values, Sort::natural, heap), numeral(0));
    own.rule = {whenever(heap->id, the_x(), chooses(apply(own, Sort::natural, heap), is_cold, numeral(0), numeral(1))),
                "fun x _ _ => outcomes_rule " + made.text + " x.toNat"};
  });
  made.text = "(outcomes " + made.text + ")";
  return made;
}

/// A sequence with a period `p` that is proved.
struct Periodic : Sequence {
  Term p;
  std::string proof;
};

Periodic periodic(RuleReplay& replay, const use::Periodic& known) {
  const Sequence values = sequence_of(replay.translator(), known.least);
  const Term p = replay.term_of(known.period);
  return {values, p,
          replay.prove({fmt::format("Periodic {} {}", values.text, text_of(p)), About::large_heaps,
                        below(whole(0), p) & values.agrees(cast(side_heap()), p), known.proof, known.heap})};
}

const Symbol& shift_symbol(Translator& translator, const use::Aligned& aligned) {
  const use::Growth& growth = aligned.anchor.growth;
  return translator.symbol(Sort::integer, fmt::format("fun (_ _ : Int) => shift {} (period {})",
                                                      translator.bracket(*growth.binder, *growth.term).text,
                                                      sequence_of(translator, aligned.known.least).text));
}

}  // namespace

void name_variables(RuleReplay& replay, const use::LeastPeriods& least) {
  const Sequence values = sequence_of(replay.translator(), least);
  replay.dictionary().define(least.period, *values.period->symbol);
  replay.dictionary().define(least.preperiod, *values.preperiod->symbol);
}

void name_variables(RuleReplay& replay, const use::Aligned& aligned) {
  replay.dictionary().define(aligned.shift, shift_symbol(replay.translator(), aligned));
}

void take_instances(RuleReplay& replay, const use::Periodic& known) {
  const Periodic g = periodic(replay, known);
  replay.take_fact(below(numeral(0), g.period) & (equal(g.period, g.p) | at_most(whole(2) * g.period, g.p)),
                   "Periodic.halves " + g.proof);
}

void take_instances(RuleReplay& replay, const use::PeriodDivides& divides) {
  const Periodic g = periodic(replay, divides.known);
  replay.take_fact(equal(g.p % g.period, whole(0)), "Periodic.divides " + g.proof);
}

void take_instances(RuleReplay& replay, const use::NoShorterPeriod& shortest) {
  const Periodic g = periodic(replay, shortest.known);
  const Term is_long = deny(at_most(whole(2) * g.period, g.p));
  const Term phase = replay.term_of(shortest.phase.value_or(0));
  const Term goal = shortest.phase ? implies(equal((side_heap() + phase) % g.p, whole(0)), is_long) : is_long;
  const std::string side = for_large_heaps(replay, goal, shortest.proof, shortest.known.heap);
  replay.take_fact(is_long, shortest.phase ? fmt::format("Periodic.at_phase {} {} {}", g.proof, text_of(phase), side)
                                           : "Eventually.constant " + side);
}

void take_instances(RuleReplay& replay, const use::RepeatsAt& repeats) {
  const Periodic g = periodic(replay, repeats.known);
  replay.take({implies(at_most(g.preperiod, the_x()), g.agrees(the_x(), g.period)),
               "fun x _ => Periodic.repeats_at " + g.proof + " x"},
              repeats.heap);
}

void take_instances(RuleReplay& replay, const use::Aligned& aligned) {
  const Periodic g = periodic(replay, aligned.known);
  const Growing grows = growing(replay, aligned.anchor.growth);
  const Term indices = replay.term_of(aligned.stride.indices);
  const Term heaps = replay.term_of(aligned.stride.heaps);
  const Term offset = replay.term_of(aligned.anchor.heap - aligned.known.heap);
  const Term is_copy =
      equivalent(equal(apply(*g.symbol, Sort::natural, side_heap()), numeral(aligned.value)),
                 equal(hit(replay, grows.w, *aligned.anchor.growth.binder, side_heap() + offset), whole(1)));
  const std::string side = for_large_heaps(replay, is_copy, aligned.proof, aligned.known.heap);
  const Term k = apply(shift_symbol(replay.translator(), aligned), Sort::integer);
  const Premise rule{below(whole(0), k) & (equal(grows.w.at(k + the_x()), grows.w.at(the_x()) + g.period) &
                                           implies(at_most(indices, k), at_most(heaps, g.period))),
                     fmt::format("fun n _ => Periodic.aligned {} {} {} {} {} {} n", g.proof, grows.proof,
                                 strides(replay, grows.w, indices, heaps), aligned.value.str(), text_of(offset), side)};
  for (const Poly& index : aligned.indices) replay.take(rule, index);
}

void take_instances(RuleReplay& replay, const use::HoldsFrom& holds) {
  const Periodic g = periodic(replay, holds.known);
  const Term start = replay.term_of(holds.start);
  const Term goal = implies(at_most(start, side_heap()), g.agrees(cast(side_heap()), g.p));
  const std::string side = for_each_heap(replay, goal, holds.proof, holds.heap);
  replay.take_fact(equal(g.preperiod, numeral(0)) | at_most(g.preperiod, start),
                   fmt::format("Periodic.holds_from {} {} {}", g.proof, text_of(start), side));
}

void take_instances(RuleReplay& replay, const use::FailsBefore& fails) {
  const Periodic g = periodic(replay, fails.known);
  const Term start = replay.term_of(fails.start);
  const Term goal = implies(below(whole(0), start), deny(g.agrees(start - whole(1), g.p)));
  const std::string side = replay.prove({text_of(goal), About::parameters, goal, fails.proof});
  replay.take_fact(at_most(start, g.preperiod),
                   fmt::format("Periodic.fails_before {} {} {}", g.proof, text_of(start), side));
}

}  // namespace nimprove::lean::rules
