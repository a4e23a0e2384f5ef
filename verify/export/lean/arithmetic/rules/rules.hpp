// For each rule of verify/engines/arithmetic/, the instance of its Lean lemma that a recorded use stands for. The
// lemmas are in prelude/rules/, mostly in files of the same names. Each premise is written as its lemma unfolds.
//
// All of these may throw Unexportable.
#pragma once

#include "verify/export/lean/arithmetic/rule_replay.hpp"

namespace nimprove::lean::rules {

namespace use = arithmetic::use;
using About = SideCondition::About;

/// Says what the variables that a rule has made stand for.
void name_variables(RuleReplay& replay, const use::NimValue& value);
void name_variables(RuleReplay& replay, const use::Anchor& anchor);
void name_variables(RuleReplay& replay, const use::LeastPeriods& least);
void name_variables(RuleReplay& replay, const use::Aligned& aligned);
/// The other rules make none.
template <class Use>
void name_variables(RuleReplay& /*replay*/, const Use& /*use*/) {}

void take_instances(RuleReplay& replay, const use::Product& product);
void take_instances(RuleReplay& replay, const use::GcdLaw& gcd);
void take_instances(RuleReplay& replay, const use::CommonMultiple& common);
void take_instances(RuleReplay& replay, const use::Euclid& euclid);
void take_instances(RuleReplay& replay, const use::Residues& residues);
void take_instances(RuleReplay& replay, const use::Mex& mex);
void take_instances(RuleReplay& replay, const use::EqualHeaps& pair);
void take_instances(RuleReplay& replay, const use::Description& description);
void take_instances(RuleReplay& replay, const use::Induction& induction);
void take_instances(RuleReplay& replay, const use::Anchor& anchor);
void take_instances(RuleReplay& replay, const use::Rise& rise);
void take_instances(RuleReplay& replay, const use::Periodic& known);
void take_instances(RuleReplay& replay, const use::PeriodDivides& divides);
void take_instances(RuleReplay& replay, const use::NoShorterPeriod& shortest);
void take_instances(RuleReplay& replay, const use::RepeatsAt& repeats);
void take_instances(RuleReplay& replay, const use::Aligned& aligned);
void take_instances(RuleReplay& replay, const use::HoldsFrom& holds);
void take_instances(RuleReplay& replay, const use::FailsBefore& fails);
/// These have no instances of their own. They are looked up when a symbol is explained.
template <class Use>
requires std::same_as<Use, use::NimValue> || std::same_as<Use, use::Quantifier> ||
    std::same_as<Use, use::LeastPeriods> || std::same_as<Use, use::Count> || std::same_as<Use, use::IndexCount> ||
    std::same_as<Use, use::Telescope>
void take_instances(RuleReplay& /*replay*/, const Use& /*use*/) {}

/// Each ties a symbol of one kind, at its arguments, to what the rules have recorded.
void explain_nim_value(RuleReplay& replay, const Application& value);
void explain_membership(RuleReplay& replay, const Application& value);
void explain_quantifier(RuleReplay& replay, const Application& value);
void explain_total(RuleReplay& replay, const Application& value);
void explain_gcd(RuleReplay& replay, const Application& value);
void explain_fraction(RuleReplay& replay, const Application& value);

/// What a symbol mostly equals, in its `arguments`, or null.
Term usual(RuleReplay& replay, const Symbol& symbol);
/// Puts a relation in the place of each quantifier.
Term without_quantifiers(RuleReplay& replay, const Term& formula);

// What the rules share.

/// Where `defined` holds, a rational term is `top / bottom`. `proof` shows that, as `Stands` says it.
struct ProvedRatio {
  Term defined, top, bottom;
  std::string proof;
};
ProvedRatio density_of(RuleReplay& replay, const Node& density);

/// A function that is proved to grow, as `Grows` says it.
struct Growing {
  Bracket w;
  Term low;  ///< Null if it grows on all integers.
  int gap;
  std::string proof;

  /// As `Above low index` and `IsAnchor w low y index` unfold.
  [[nodiscard]] Term is_above(const Term& index) const { return low ? at_most(low, index) : make(Kind::truth); }
  [[nodiscard]] Term is_anchor(const Term& y, const Term& index) const {
    return is_above(index) & (at_most(w.at(index), y) & below(y, w.at(index + whole(1))));
  }
};
Growing growing(RuleReplay& replay, const use::Growth& growth, const Bracket& w);
inline Growing growing(RuleReplay& replay, const use::Growth& growth) {
  return growing(replay, growth, replay.translator().bracket(*growth.binder, *growth.term));
}
/// Proves `Strides w indices heaps`.
std::string strides(RuleReplay& replay, const Bracket& w, const Term& indices, const Term& heaps);
/// `hit w y`.
Term hit(RuleReplay& replay, const Bracket& w, const Expr& binder, const Term& y);
/// The anchors for this binder at the heap or, if there are none, at any heap.
std::vector<const use::Anchor*> anchors_of(RuleReplay& replay, const Expr& binder, const Poly& heap);

/// Proves the goal for each `side_heap()`, which is `heap` in the proof.
std::string for_each_heap(RuleReplay& replay, const Term& goal, const arithmetic::Proof& proof, const Poly& heap);
/// The same for each large one.
std::string for_large_heaps(RuleReplay& replay, const Term& goal, const arithmetic::Proof& proof, const Poly& heap);
/// Whether they are one piece of the file. The body of a function is copied for each call.
inline bool same_place(const Expr& a, const Expr& b) {
  return a.span.begin == b.span.begin && a.span.end == b.span.end;
}

}  // namespace nimprove::lean::rules
