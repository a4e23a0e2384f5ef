// The obligation for one part of a statement. A claim about all heaps is proved by strong induction on the heap.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {

Obligation obligation_for(Context c, const Part& part, std::optional<std::size_t> one_class) {
  NIMPROVE_ASSERT(c.steps == part.steps, "the steps that lead to a part are taken before it is encoded");
  c.leaf = part.leaf;
  const Expr& leaf = *part.leaf;
  std::string title = leaf.span.brief();
  const auto concluded = [&](const Partial<Formula>& goal) {
    Obligation made = conclude(c, title, goal.defined & goal.value);
    made.part = part;
    made.one_class = one_class;
    return made;
  };
  if (!part.is_pointwise()) {
    const auto goal = c.collect([&] { return formula(c, leaf); });
    // Values at fixed heaps follow from the mex rule, as far as a short unfolding reaches.
    constexpr std::size_t unfolded = 24;
    for (std::size_t i = 0; i < std::min(nim_values(c).size(), unfolded) && c.setting->known.empty(); ++i) {
      apply_mex_rule(c, NimValue(nim_values(c)[i]));
    }
    return concluded(goal);
  }

  const Expr& claim = part.claim();
  const Poly heap = c.fresh(lang::binds(claim.op) ? claim.text : "x", true);
  c.problem.note_outer(heap);
  c.point.push_back(heap);
  c.witnesses.push_back(heap);
  // A class rests only on itself and those below it.
  const auto hypothesis = [&](const Poly& option) {
    if (!one_class) return instance(c, claim, option);
    std::vector<Formula> classes;
    for (std::size_t value = 0; value <= *one_class; ++value) classes.push_back(in_class(c, claim, value, option));
    return all_of(classes);
  };
  const auto goal =
      c.collect([&] { return one_class ? in_class(c, claim, *one_class, heap) : instance(c, claim, heap); });
  if (one_class) {
    title = *one_class + 1 < claim.args.size()
                ? fmt::format("g(x) = {} exactly when x is in {}", *one_class, claim.arg(*one_class + 1).span.brief())
                : fmt::format("g(x) < {}", *one_class);
  }

  // Strong induction on the heap, unless earlier statements are to give the values at other heaps.
  const std::vector<NimValue> asked = nim_values(c);
  const bool local = std::ranges::all_of(asked, [&](const NimValue& occurrence) { return occurrence.heap == heap; });
  if (!asked.empty() && (local || c.setting->known.empty())) {
    title += ", by induction on the heap";
    std::set<Poly> moves;
    for (const NimValue& occurrence : asked) {
      apply_mex_rule(c, occurrence);
      moves.insert(occurrence.game.moves.begin(), occurrence.game.moves.end());
    }
    std::vector<std::string> options;
    for (const Poly& move : moves) {
      options.push_back(c.problem.show(heap - move));
      c.grant(implies(above(move, 0) & at_least(heap, move), c.collect([&] { return hypothesis(heap - move); }).value),
              "the induction hypothesis at " + options.back());
      c.problem.record({use::Induction{heap - move}});
    }
    c.outline.by_induction = true;
    c.outline.note(fmt::format("Strong induction on the heap `{}`: the claim is assumed at its options `{}`.",
                               c.problem.show(heap), fmt::join(options, "`, `")));
  }
  Obligation made = concluded(goal);
  if (part.is_self_contained()) made.doubt = c.doubt;
  return made;
}

}  // namespace nimprove::arithmetic
