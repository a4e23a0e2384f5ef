// For each rule of verify/engines/arithmetic/, the instance of its Lean lemma that a recorded use stands for. The
// lemmas are in prelude/rules/, in files of the same names. Each premise is written as its lemma unfolds.
//
// All of these may throw Unexportable.
#pragma once

#include "verify/export/lean/arithmetic/replay.hpp"

namespace nimprove::lean::rules {

namespace use = arithmetic::use;

/// Says what the variables that a rule has made stand for.
void name_variables(Replay& replay, const use::NimValue& value);
void name_variables(Replay& replay, const use::Anchor& anchor);
void name_variables(Replay& replay, const use::LeastPeriods& least);
void name_variables(Replay& replay, const use::Aligned& aligned);
/// The other rules make none.
template <class Use>
void name_variables(Replay& /*replay*/, const Use& /*use*/) {}

void take_instances(Replay& replay, const use::Product& product);
void take_instances(Replay& replay, const use::Gcd& gcd);
void take_instances(Replay& replay, const use::CommonMultiple& common);
void take_instances(Replay& replay, const use::Euclid& euclid);
void take_instances(Replay& replay, const use::Residues& residues);
void take_instances(Replay& replay, const use::Mex& mex);
void take_instances(Replay& replay, const use::Congruence& pair);
void take_instances(Replay& replay, const use::Description& description);
void take_instances(Replay& replay, const use::Induction& induction);
void take_instances(Replay& replay, const use::Lemma& lemma);
void take_instances(Replay& replay, const use::Anchor& anchor);
void take_instances(Replay& replay, const use::Rise& rise);
void take_instances(Replay& replay, const use::Periodic& known);
void take_instances(Replay& replay, const use::PeriodDivides& divides);
void take_instances(Replay& replay, const use::NoShorterPeriod& shortest);
void take_instances(Replay& replay, const use::RepeatsAt& repeats);
void take_instances(Replay& replay, const use::Aligned& aligned);
void take_instances(Replay& replay, const use::HoldsFrom& holds);
void take_instances(Replay& replay, const use::FailsBefore& fails);
/// These have no instances of their own. They are looked up when a symbol is explained.
template <class Use>
requires std::same_as<Use, use::NimValue> || std::same_as<Use, use::Quantifier> ||
    std::same_as<Use, use::LeastPeriods> || std::same_as<Use, use::Count> || std::same_as<Use, use::IndexCount> ||
    std::same_as<Use, use::Telescope>
void take_instances(Replay& /*replay*/, const Use& /*use*/) {}

/// Each ties a symbol at its arguments to what the rules have recorded, if the symbol is of its kind.
void explain_nim_value(Replay& replay, const Definition& value);
void explain_membership(Replay& replay, const Definition& value);
void explain_quantifier(Replay& replay, const Definition& value);
void explain_count(Replay& replay, const Definition& value);
void explain_sum(Replay& replay, const Definition& value);
void explain_fraction(Replay& replay, const Definition& value);
inline void explain(Replay& replay, const Definition& value) {
  for (const auto rule :
       {explain_nim_value, explain_membership, explain_quantifier, explain_count, explain_sum, explain_fraction})
    rule(replay, value);
}

/// What a symbol mostly equals, in its `arguments`, or null.
Term usual(Replay& replay, const Symbol& symbol);
/// Puts a relation in the place of each quantifier.
Term without_quantifiers(Replay& replay, const Term& formula);

// What the rules share.

/// Where `defined` holds, a rational term is `top / bottom`. `proof` shows that, as `Stands` says it.
struct Fraction {
  Term defined, top, bottom;
  std::string proof;
};
Fraction density_of(Replay& replay, const Node& density);

/// A count or a sum, as `Adds` says it.
struct Series {
  const Node& meaning;
  Number scale;

  /// Proves that `scale` times the summand at each `side_heap()` in the window is this value. The side condition may
  /// have been shown for all heaps; `heap` is its variable.
  std::string prove_adds(Replay& replay, const Term& value, bool is_within_window, const arithmetic::Proof& side,
                         const Poly& heap) const;
  [[nodiscard]] std::string proof() const;
};

/// A function that is proved to grow, as `Grows` says it.
struct Growing {
  Bracket w;
  Term low;  ///< Null if it grows on all integers.
  int gap;
  std::string proof;

  /// As `Above low index` and `IsAnchor w low y index` unfold.
  [[nodiscard]] Term is_above(const Term& index) const;
  [[nodiscard]] Term is_anchor(const Term& y, const Term& index) const;
};
Growing growing(Replay& replay, const use::Growth& growth, const Bracket& w);
inline Growing growing(Replay& replay, const use::Growth& growth) {
  return growing(replay, growth, replay.translator().bracket(*growth.binder, *growth.term));
}
/// Proves `Strides w indices heaps`.
std::string strides(Replay& replay, const Bracket& w, const Term& indices, const Term& heaps);
/// `hit w y`.
Term hit(Replay& replay, const Bracket& w, const Expr& binder, const Term& y);
/// The anchors for this binder at the heap or, if there are none, at any heap.
std::vector<const use::Anchor*> anchors_of(Replay& replay, const Expr& binder, const Poly& heap);

/// Proves the goal for each `side_heap()`, which is `heap` in the proof.
std::string for_each_heap(Replay& replay, const Term& goal, const arithmetic::Proof& proof, const Poly& heap);
/// That the goal holds for each large `side_heap()`, in Lean.
std::string eventually(const Term& goal);
/// Whether they are one piece of the file. The body of a function is copied for each call.
inline bool same_place(const Expr& a, const Expr& b) {
  return a.span.begin == b.span.begin && a.span.end == b.span.end;
}

}  // namespace nimprove::lean::rules
