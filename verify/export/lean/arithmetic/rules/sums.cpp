// Sums and counts that telescope.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

Term lesser(Translator& translator, const Term& a, const Term& b) {
  const Symbol& symbol = translator.symbol(Sort::integer, "fun x y : Int => min x y", [](Symbol& made) {
    made.rule = {chooses(apply(made, Sort::integer, the_x(), the_y()), at_most(the_x(), the_y()), the_x(), the_y()),
                 "min_rule_Int"};
  });
  return apply(symbol, Sort::integer, a, b);
}

Term partial_sum(Replay& replay, const use::Telescope& telescope, const Term& n) {
  Term total = whole(0);
  for (const auto& [coefficient, factors] : telescope.parts) {
    Term product = replay.term_of(coefficient);
    for (const auto& [shift, divisor, cap] : factors) {
      const Term top = n + replay.term_of(shift);
      const Term bottom = replay.term_of(divisor);
      product = product * (divisor.is_zero() ? n
                           : cap             ? lesser(replay.translator(), top % bottom, replay.term_of(*cap))
                                             : top / bottom);
    }
    total = total + product;
  }
  return total;
}

void take_telescope(Replay& replay, const Definition& value, const use::Telescope& telescope) {
  const Symbol& total = *value.symbol;
  const Series series{*total.stands_for, telescope.scale};
  const auto up_to = [&](const Term& n) { return partial_sum(replay, telescope, n); };
  const Term n = cast(side_heap());
  const std::string side = series.prove_adds(replay, up_to(n + whole(1)) - up_to(n), telescope.is_within_window,
                                             telescope.proof, telescope.index);

  const Term& low = series.meaning.args[0];
  const Term& high = series.meaning.args[1];
  const Term first = replay.term_of(telescope.first);
  const Term stop = replay.term_of(telescope.stop);
  const Term own = whole(telescope.scale) * at_variables(total, total.arguments);
  const Term is_window = equal(cast(low), first) & equal(cast(high), stop);
  const Term says = implies(at_most(high, low), equal(own, whole(0))) &
                    implies(is_window, implies(at_most(low, high), equal(own, up_to(stop) - up_to(first))));
  const std::string proof = fmt::format("Adds.telescope {} (fun index => {}) {} {} {}", series.proof(),
                                        text_of(up_to(side_index())), side, text_of(first), text_of(stop));
  replay.take(at_arguments(total, {says, proof}), value.x, value.y);
}

}  // namespace

std::string Series::prove_adds(Replay& replay, const Term& value, bool is_within_window, const arithmetic::Proof& side,
                               const Poly& heap) const {
  const Term own = substitute(meaning.args[2], variable(meaning.id), side_heap());
  Term goal =
      meaning.kind == Kind::count ? chooses(value, own, whole(scale), whole(0)) : equal(whole(scale) * own, value);
  if (is_within_window)
    goal = implies(at_most(meaning.args[0], side_heap()), implies(below(side_heap(), meaning.args[1]), goal));
  const std::string name = for_each_heap(replay, goal, side, heap);
  return is_within_window ? name : "(fun n _ _ => " + name + " n)";
}

std::string Series::proof() const {
  return fmt::format("({}_adds {} {} {} {})", meaning.kind == Kind::count ? "count" : "sum", meaning.text,
                     text_of(whole(scale)), text_of(meaning.args[0]), text_of(meaning.args[1]));
}

void explain_sum(Replay& replay, const Definition& value) {
  const Term& meaning = value.symbol->stands_for;
  if (!meaning || meaning->source == nullptr) return;
  for (const use::Telescope* telescope : replay.uses<use::Telescope>()) {
    if (same_place(*telescope->term, *meaning->source))
      replay.try_to([&] { take_telescope(replay, value, *telescope); });
  }
}

}  // namespace nimprove::lean::rules
